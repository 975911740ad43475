//! Views, events and moves as Python values, equal to what `json.loads` makes of the bot protocol's.
//!
//! The `pythonize` crate makes tuples of arrays, which would not be equal, and a new string for each key.

use crate::{Observer, PythonGame};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use serde::ser::{self, Impossible, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;

type Object<'py> = Bound<'py, PyAny>;

pub(super) fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    value.serialize(Converter(py)).map_err(|Failure(error)| error)
}

/// The one Python string for a name in the Rust source. Making and hashing a new one for each key would
/// take most of the time.
fn name<'py>(py: Python<'py>, name: &'static str) -> Bound<'py, PyString> {
    thread_local! {
        static NAMES: RefCell<BTreeMap<(*const u8, usize), Py<PyString>>> = RefCell::default();
    }
    NAMES.with_borrow_mut(|names| {
        let known = names.entry((name.as_ptr(), name.len()));
        known.or_insert_with(|| PyString::intern(py, name).unbind()).bind(py).clone()
    })
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Failure(#[from] PyErr);

impl ser::Error for Failure {
    fn custom<T: Display>(why: T) -> Self {
        Self(PyValueError::new_err(why.to_string()))
    }
}

type Converted<'py> = Result<Object<'py>, Failure>;

#[derive(Clone, Copy)]
struct Converter<'py>(Python<'py>);

struct List<'py>(Bound<'py, PyList>);

struct Fields<'py> {
    fields: Bound<'py, PyDict>,
    /// The name of the enum's variant that has them.
    variant: Option<&'static str>,
}

macro_rules! plain_values {
    ($($method:ident $type:ty),*) => {$(
        fn $method(self, value: $type) -> Converted<'py> {
            Ok(value.into_bound_py_any(self.0)?)
        }
    )*};
}

impl<'py> ser::Serializer for Converter<'py> {
    type Ok = Object<'py>;
    type Error = Failure;
    type SerializeSeq = List<'py>;
    type SerializeTuple = List<'py>;
    type SerializeStruct = Fields<'py>;
    type SerializeStructVariant = Fields<'py>;
    type SerializeTupleStruct = Impossible<Object<'py>, Failure>;
    type SerializeTupleVariant = Impossible<Object<'py>, Failure>;
    type SerializeMap = Impossible<Object<'py>, Failure>;

    plain_values! {
        serialize_bool bool, serialize_char char, serialize_str &str, serialize_bytes &[u8],
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_f32 f32,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_f64 f64
    }

    fn serialize_none(self) -> Converted<'py> {
        Ok(self.0.None().into_bound(self.0))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Converted<'py> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Converted<'py> {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &'static str) -> Converted<'py> {
        self.serialize_none()
    }

    fn serialize_unit_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
    ) -> Converted<'py> {
        Ok(name(self.0, variant).into_any())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Converted<'py> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Converted<'py> {
        tagged(variant, value.serialize(self)?)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<List<'py>, Failure> {
        Ok(List(PyList::empty(self.0)))
    }

    fn serialize_tuple(self, _: usize) -> Result<List<'py>, Failure> {
        self.serialize_seq(None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Fields<'py>, Failure> {
        Ok(Fields { fields: PyDict::new(self.0), variant: None })
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Fields<'py>, Failure> {
        Ok(Fields { fields: PyDict::new(self.0), variant: Some(variant) })
    }

    fn serialize_tuple_struct(
        self,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleStruct, Failure> {
        Err(not_in_the_protocol())
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant, Failure> {
        Err(not_in_the_protocol())
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Failure> {
        Err(not_in_the_protocol())
    }
}

fn not_in_the_protocol() -> Failure {
    ser::Error::custom("no view, event or move has this shape")
}

fn tagged<'py>(variant: &'static str, value: Object<'py>) -> Converted<'py> {
    let dict = PyDict::new(value.py());
    dict.set_item(name(value.py(), variant), value)?;
    Ok(dict.into_any())
}

macro_rules! list_impls {
    ($($trait:ident),*) => {$(
        impl<'py> ser::$trait for List<'py> {
            type Ok = Object<'py>;
            type Error = Failure;

            fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Failure> {
                Ok(self.0.append(value.serialize(Converter(self.0.py()))?)?)
            }

            fn end(self) -> Converted<'py> {
                Ok(self.0.into_any())
            }
        }
    )*};
}

macro_rules! fields_impls {
    ($($trait:ident),*) => {$(
        impl<'py> ser::$trait for Fields<'py> {
            type Ok = Object<'py>;
            type Error = Failure;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<(), Failure> {
                let py = self.fields.py();
                Ok(self.fields.set_item(name(py, key), value.serialize(Converter(py))?)?)
            }

            fn end(self) -> Converted<'py> {
                let fields = self.fields.into_any();
                self.variant.map_or(Ok(fields.clone()), |variant| tagged(variant, fields))
            }
        }
    )*};
}

list_impls!(SerializeSeq, SerializeTuple);
fields_impls!(SerializeStruct, SerializeStructVariant);

/// An observation and its mask, as `fill` writes them.
pub(super) fn observation<'py, G: PythonGame>(
    py: Python<'py>,
    fill: impl FnOnce(&mut [f32], &mut [i8]) -> crate::Result<()>,
) -> PyResult<Bound<'py, PyDict>> {
    let numbers = PyArray1::zeros(py, G::Observer::SIZE, false);
    let mask = PyArray1::zeros(py, G::Observer::ACTIONS, false);
    fill(numbers.readwrite().as_slice_mut()?, mask.readwrite().as_slice_mut()?)?;
    let observation = PyDict::new(py);
    observation.set_item(intern!(py, "observation"), numbers)?;
    observation.set_item(intern!(py, "action_mask"), mask)?;
    Ok(observation)
}
