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
    fn of<G: PythonGame>() -> (usize, usize, usize) {
        (G::SEATS, G::Observer::SIZE, G::Observer::ACTIONS)
    }
    Ok(with!(game_named(game)?, (), G => of::<G>()))
}

/// The names of a game's built-in bots, from the weakest.
#[pyfunction]
fn bots(game: &str) -> PyResult<Vec<String>> {
    fn of<G: PythonGame>() -> Vec<String> {
        G::Narrator::roster().names().map(String::from).collect()
    }
    Ok(with!(game_named(game)?, (), G => of::<G>()))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        IllegalMoveError, bots, client::PyClient, learners::PyLearners, sizes, table::LegalMoves,
        table::PyTable,
    };
}
