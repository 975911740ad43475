//! What `serve` needs.

use super::to_python::to_python;
use super::{ByGame, game_named, map, observation, with};
use marble_core::MarbleMaster;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wgg_core::WarOfGods;

#[pyclass(module = "tabletop_games._core")]
pub(super) struct Client(ByGame<crate::Client<MarbleMaster>, crate::Client<WarOfGods>>);

#[pymethods]
impl Client {
    #[new]
    fn new(game: &str) -> PyResult<Self> {
        Ok(Self(map!(game_named(game)?, (), G => crate::Client::default())))
    }

    /// Takes in a line of the protocol, and says whether it asks for a move.
    fn read(&mut self, line: &str) -> PyResult<bool> {
        Ok(with!(&mut self.0, client, G => client.read(line))?)
    }

    fn observe<'py>(&self, py: Python<'py>, chosen: Vec<i64>) -> PyResult<Bound<'py, PyDict>> {
        with!(&self.0, client, G => observation::<G>(py, |numbers, mask| client.observe(&chosen, numbers, mask)))
    }

    fn move_for<'py>(&self, py: Python<'py>, actions: Vec<i64>) -> PyResult<Bound<'py, PyAny>> {
        with!(&self.0, client, G => to_python(py, &client.move_for(&actions)?))
    }
}
