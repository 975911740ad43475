//! Reading arguments.

use super::by_game::{ByGame, game_named};
use crate::{Error, PythonGame};
use marble_core::MarbleMaster;
use pyo3::exceptions::{PyOSError, PyOverflowError, PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyString, PyTuple};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::ffi::CString;
use std::sync::LazyLock;
use std::{io::read_to_string, path::PathBuf};
use wgg_core::{Deck, Rules, WarOfGods};
use wgg_store::DeckSource;

/// No argument is nested more deeply, or has more values, unless it holds itself.
const DEEPEST: u32 = 8;
const MOST_VALUES: usize = 250_000;

/// A Python value as the JSON that it stands for. NumPy's integers and arrays count as Python's.
pub(super) fn json(value: &Bound<PyAny>) -> PyResult<Value> {
    convert(value, DEEPEST, &mut { MOST_VALUES })
}

fn convert(value: &Bound<PyAny>, depth: u32, room: &mut usize) -> PyResult<Value> {
    let (Some(depth), Some(left)) = (depth.checked_sub(1), room.checked_sub(1)) else {
        return Err(PyValueError::new_err("the value is too large, or nested too deeply"));
    };
    *room = left;
    Ok(if let Ok(dict) = value.cast::<PyDict>() {
        // A copy, as converting a value can run code that changes the dict.
        let entry = |item: Bound<PyAny>| {
            let (key, value): (String, Bound<PyAny>) = item.extract()?;
            Ok((key, convert(&value, depth, room)?))
        };
        dict.items().iter().map(entry).collect::<PyResult<Map<_, _>>>()?.into()
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_str()?.into()
    } else if let Ok(flag) = value.cast::<PyBool>() {
        flag.is_true().into()
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        value
            .try_iter()?
            .map(|item| convert(&item?, depth, room))
            .collect::<PyResult<Vec<_>>>()?
            .into()
    } else if value.is_none() {
        Value::Null
    } else if let Ok(number) = value.cast::<PyFloat>() {
        number.value().into()
    } else if let Ok(number) = value.extract::<i64>() {
        number.into()
    } else if value.hasattr("tolist")? {
        convert(&value.call_method0("tolist")?, depth, room)?
    } else if value.hasattr("__index__")? {
        return Err(PyValueError::new_err("the number is too large"));
    } else {
        return Err(PyTypeError::new_err(format!(
            "a {} cannot be part of a move or a setting",
            value.get_type().name()?
        )));
    })
}

/// A whole number, or `None` for one that is too large to mean anything.
pub(super) fn whole(value: &Bound<PyAny>) -> PyResult<Option<i64>> {
    match value.extract() {
        Err(why) if PyErr::is_instance_of::<PyOverflowError>(&why, value.py()) => Ok(None),
        number => number.map(Some),
    }
}

pub(super) fn seat_number(value: &Bound<PyAny>) -> PyResult<i64> {
    Ok(whole(value)?.ok_or_else(|| Error::value("there is no seat with so large a number"))?)
}

pub(super) fn actions(values: &Bound<PyAny>) -> PyResult<Vec<i64>> {
    let too_large = || Error::illegal("there is no action with so large a number");
    let values: Vec<Bound<PyAny>> = values.extract()?;
    values.iter().map(|value| Ok(whole(value)?.ok_or_else(too_large)?)).collect()
}

/// A record's text, given as itself or as a path.
pub(super) fn record(given: &Bound<PyAny>) -> PyResult<String> {
    if given.hasattr("read_bytes")? {
        let bytes: Vec<u8> = given.call_method0("read_bytes")?.extract()?;
        return Ok(read_to_string(tabletop_files::unicode_text(&bytes[..])).map_err(Error::value)?);
    }
    let why = "a record must be its text, or a pathlib.Path";
    let text: String = given.extract().map_err(|_| PyTypeError::new_err(why))?;
    if text.contains('{') { Ok(text) } else { Err(PyValueError::new_err(why)) }
}

/// A whole number from `least` to 2^64 - 1, such as a seed.
pub(super) fn unsigned(name: &str, least: u64, value: &Bound<PyAny>) -> PyResult<u64> {
    let why = || format!("{name} must be a whole number from {least} to 2**64 - 1");
    match value.extract::<u64>() {
        Ok(number) if number >= least => Ok(number),
        _ if value.hasattr("__index__")? => Err(PyValueError::new_err(why())),
        _ => Err(PyTypeError::new_err(why())),
    }
}

/// The seed that was given, or else a new one that any JSON reader holds exactly.
pub(super) fn seed(py: Python, given: Option<&Bound<PyAny>>) -> PyResult<u64> {
    match given {
        Some(seed) => unsigned("the seed", 0, seed),
        None => py.import("secrets")?.call_method1("randbits", (53,))?.extract(),
    }
}

/// A game that has not begun.
pub(super) fn game(
    name: &str,
    rules: Option<&Bound<PyAny>>,
    cards: Option<&Bound<PyAny>>,
) -> PyResult<ByGame<MarbleMaster, WarOfGods>> {
    let rules = match rules {
        Some(rules) if !rules.is_instance_of::<PyDict>() => {
            return Err(PyTypeError::new_err("rules must be a dict"));
        }
        Some(rules) => json(rules)?,
        None => json!({}),
    };
    Ok(match (game_named(name)?, cards) {
        (ByGame::Marble(()), Some(_)) => {
            return Err(PyValueError::new_err("cards are only for \"wgg\""));
        }
        (ByGame::Marble(()), None) => {
            ByGame::Marble(PythonGame::from_json(json!({"rules": rules}))?)
        }
        (ByGame::Wgg(()), Some(cards)) => {
            ByGame::Wgg(PythonGame::from_json(json!({"rules": rules, "cards": deck(cards)?}))?)
        }
        (ByGame::Wgg(()), None) => ByGame::Wgg(war_with_starter_deck(rules)?),
    })
}

fn war_with_starter_deck(rules: Value) -> Result<WarOfGods, Error> {
    // Reading and checking the deck would take longer than playing the game.
    static STARTER: LazyLock<Deck> = LazyLock::new(Deck::starter);
    #[derive(Deserialize)]
    struct Setup {
        rules: Rules,
    }
    let Setup { rules } =
        serde_path_to_error::deserialize(json!({"rules": rules})).map_err(Error::value)?;
    WarOfGods::new(STARTER.clone(), rules).map_err(Error::value)
}

/// The cards of a card file, or those that are listed as a record's header lists them.
fn deck(cards: &Bound<PyAny>) -> PyResult<Value> {
    if cards.is_instance_of::<PyList>() || cards.is_instance_of::<PyTuple>() {
        return json(cards);
    }
    let py = cards.py();
    let path: PathBuf = cards
        .extract()
        .map_err(|_| PyTypeError::new_err("cards must be a path, or a list of dicts"))?;
    if let Err(why) = path.metadata() {
        // With a number, Python raises the matching kind, such as `FileNotFoundError`.
        return Err(PyOSError::new_err((
            why.raw_os_error(),
            why.kind().to_string(),
            path.into_os_string(),
        )));
    }
    let file = py
        .detach(|| DeckSource::new(Some(path)).load())
        .map_err(|why| Error::Value(why.to_string()))?;
    for warning in file.warnings() {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning.to_string())?, 1)?;
    }
    Ok(json!(file.deck()))
}
