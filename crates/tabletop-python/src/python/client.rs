//! What `serve` needs.

use super::by_game::{ByGame, game_named, map, with};
use super::to_python::{observation, to_python};
use super::{from_python, shared::Shared, table::PyTable};
use crate::Client;
use marble_core::MarbleMaster;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wgg_core::WarOfGods;

#[pyclass(module = "tabletop_games._core", name = "Client")]
pub(super) struct PyClient(ByGame<Client<MarbleMaster>, Client<WarOfGods>>);

#[pymethods]
impl PyClient {
    #[new]
    fn new(game: &str) -> PyResult<Self> {
        Ok(Self(map!(game_named(game)?, (), G => Client::default())))
    }

    /// Takes in a line of the protocol, and says whether it asks for a move.
    fn read(&mut self, line: &str) -> PyResult<bool> {
        Ok(with!(&mut self.0, client, G => client.read(line))?)
    }

    fn observe<'py>(&self, py: Python<'py>, chosen: Vec<i64>) -> PyResult<Bound<'py, PyDict>> {
        with!(&self.0, client, G => observation::<G>(py, |numbers, mask| client.observe(&chosen, numbers, mask)))
    }

    fn resample(&self, seed: &Bound<PyAny>) -> PyResult<PyTable> {
        let seed = from_python::unsigned("the seed", 0, seed)?;
        Ok(PyTable(Shared::new(map!(&self.0, client, G => client.resample(seed)?))))
    }

    fn move_for<'py>(&self, py: Python<'py>, actions: Vec<i64>) -> PyResult<Bound<'py, PyAny>> {
        with!(&self.0, client, G => to_python(py, &client.move_for(&actions)?))
    }
}
