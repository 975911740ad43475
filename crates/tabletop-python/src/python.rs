//! The module `tabletop_games._core`. Its types are in `_core.pyi`.

mod by_game;
mod client;
mod from_python;
mod learners;
mod shared;
mod table;
mod to_python;

use crate::{Error, Observer, PythonGame};
use by_game::{game_named, with};
use pyo3::{create_exception, exceptions::PyValueError, prelude::*};
use tabletop::Game;
use tabletop_text::Narrator;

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
        IllegalMoveError, bots, client::PyClient, learners::PyLearners, sizes, table::LegalMoves,
        table::PyTable,
    };
}
