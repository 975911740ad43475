//! Python has one class for both games, where Rust has a type for each.

use marble_core::MarbleMaster;
use pyo3::{PyResult, exceptions::PyValueError};
use tabletop::{Game, text::excerpt};
use wgg_core::WarOfGods;

/// Something of one game or the other.
#[derive(Clone)]
pub(super) enum ByGame<M, W> {
    Marble(M),
    Wgg(W),
}

/// Runs `$body` with `$inner` as what a [`ByGame`] holds and `$G` as its game, and keeps the result
/// as something of the same game.
macro_rules! map {
    ($by_game:expr, $inner:pat, $G:ident => $body:expr) => {
        match $by_game {
            $crate::python::by_game::ByGame::Marble($inner) => {
                #[allow(dead_code)]
                type $G = marble_core::MarbleMaster;
                $crate::python::by_game::ByGame::Marble($body)
            }
            $crate::python::by_game::ByGame::Wgg($inner) => {
                #[allow(dead_code)]
                type $G = wgg_core::WarOfGods;
                $crate::python::by_game::ByGame::Wgg($body)
            }
        }
    };
}

/// The same, for a result that has one type in both games.
macro_rules! with {
    ($($arguments:tt)+) => {{
        use $crate::python::by_game::ByGame;
        let (ByGame::Marble(result) | ByGame::Wgg(result)) = $crate::python::by_game::map!($($arguments)+);
        result
    }};
}

pub(super) use {map, with};

pub(super) fn game_named(name: &str) -> PyResult<ByGame<(), ()>> {
    match name {
        MarbleMaster::NAME => Ok(ByGame::Marble(())),
        WarOfGods::NAME => Ok(ByGame::Wgg(())),
        _ => Err(PyValueError::new_err(format!(
            "the game must be \"marble\" or \"wgg\", not \"{}\"",
            excerpt(name, 40)
        ))),
    }
}
