//! The module `tabletop_games._core`. Its types are in `_core.pyi`.

mod client;
mod from_python;
mod learners;
mod table;
mod to_python;

use crate::{Error, Observer, PythonGame};
use marble_core::MarbleMaster;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::{create_exception, intern, sync::MutexExt, types::PyDict};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tabletop::{Game, text::excerpt};
use tabletop_text::Narrator;
use wgg_core::WarOfGods;

create_exception!(
    tabletop_games,
    IllegalMoveError,
    PyValueError,
    "A move or an action that is not allowed now. Nothing has changed."
);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Value(why) => PyValueError::new_err(why),
            Error::Illegal(why) => IllegalMoveError::new_err(why),
        }
    }
}

/// Something of one game or the other.
#[derive(Clone)]
enum ByGame<M, W> {
    Marble(M),
    Wgg(W),
}

/// Runs `$body` with `$inner` as what a [`ByGame`] holds and `$G` as its game, and keeps the result
/// as something of the same game.
macro_rules! map {
    ($by_game:expr, $inner:pat, $G:ident => $body:expr) => {
        match $by_game {
            $crate::python::ByGame::Marble($inner) => {
                #[allow(dead_code)]
                type $G = marble_core::MarbleMaster;
                $crate::python::ByGame::Marble($body)
            }
            $crate::python::ByGame::Wgg($inner) => {
                #[allow(dead_code)]
                type $G = wgg_core::WarOfGods;
                $crate::python::ByGame::Wgg($body)
            }
        }
    };
}

/// The same, for a result that has one type in both games.
macro_rules! with {
    ($($arguments:tt)+) => {{
        use $crate::python::ByGame;
        let (ByGame::Marble(result) | ByGame::Wgg(result)) = $crate::python::map!($($arguments)+);
        result
    }};
}
use {map, with};

fn game_named(name: &str) -> PyResult<ByGame<(), ()>> {
    match name {
        MarbleMaster::NAME => Ok(ByGame::Marble(())),
        WarOfGods::NAME => Ok(ByGame::Wgg(())),
        _ => Err(PyValueError::new_err(format!(
            "the game must be \"marble\" or \"wgg\", not \"{}\"",
            excerpt(name, 40)
        ))),
    }
}

/// What Python's threads take turns at.
struct Shared<T>(Mutex<T>);

impl<T> Shared<T> {
    fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// Other threads run while it waits. Run no Python code while holding it, as that could ask for it again.
    fn get(&self) -> MutexGuard<'_, T> {
        Python::attach(|py| self.0.lock_py_attached(py)).unwrap_or_else(PoisonError::into_inner)
    }
}

/// What `pickle` stores.
fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("games and moves are always JSON")
}

fn from_json<T: serde::de::DeserializeOwned>(saved: &str) -> crate::Result<T> {
    serde_json::from_str(saved).map_err(Error::value)
}

/// An observation and its mask, as `fill` writes them.
fn observation<'py, G: PythonGame>(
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

/// A game's numbers of seats, of numbers in an observation, and of actions.
#[pyfunction]
fn sizes(game: &str) -> PyResult<(usize, usize, usize)> {
    Ok(
        with!(game_named(game)?, (), G => (G::SEATS, <G as PythonGame>::Observer::SIZE, <G as PythonGame>::Observer::ACTIONS)),
    )
}

/// The names of a game's built-in bots, from the weakest.
#[pyfunction]
fn bots(game: &str) -> PyResult<Vec<String>> {
    Ok(
        with!(game_named(game)?, (), G => <G as PythonGame>::Narrator::roster().names().map(String::from).collect()),
    )
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        IllegalMoveError, bots, client::Client, learners::Learners, sizes, table::LegalMoves,
        table::Table,
    };
}
