//! `Table`, and its list of legal moves.

use super::by_game::{ByGame, game_named, map, with};
use super::from_python::{self, seat_number};
use super::shared::{Shared, from_json, to_json};
use super::to_python::{observation, to_python};
use crate::{Error, PythonGame, Referee};
use marble_core::MarbleMaster;
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySlice, PyType};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tabletop::record::{Reader, game_name};
use tabletop::{Game, Interactive, Log, Seat, Turn, Viewer};
use wgg_core::WarOfGods;

type Object<'py> = Bound<'py, PyAny>;

/// One game with all its secrets. It rolls chance itself. Views, events and moves are those of the bot
/// protocol, as dicts.
#[pyclass(module = "tabletop_games", name = "Table", frozen)]
pub(super) struct PyTable(pub(super) Shared<ByGame<Referee<MarbleMaster>, Referee<WarOfGods>>>);

#[pymethods]
impl PyTable {
    #[new]
    #[pyo3(signature = (game, seed=None, game_number=None, rules=None, cards=None))]
    #[pyo3(text_signature = "(game, seed=None, game_number=1, rules=None, cards=None)")]
    fn new(
        py: Python,
        game: &str,
        seed: Option<&Object>,
        game_number: Option<&Object>,
        rules: Option<&Object>,
        cards: Option<&Object>,
    ) -> PyResult<Self> {
        let seed = from_python::seed(py, seed)?;
        let number =
            game_number.map_or(Ok(1), |number| from_python::unsigned("game_number", 1, number))?;
        let game = from_python::game(game, rules, cards)?;
        Ok(Self(Shared::new(map!(game, game, G => Referee::new(game, seed, number)))))
    }

    /// The last game of a record, or the one with this `game_number`. `record` is its text, or a
    /// `pathlib.Path`.
    #[staticmethod]
    #[pyo3(signature = (record, game_number=None))]
    fn from_record(record: &Object, game_number: Option<&Object>) -> PyResult<Self> {
        let number = game_number
            .map(|number| from_python::unsigned("game_number", 1, number))
            .transpose()?;
        let seed = from_python::seed(record.py(), None)?;
        let text = from_python::record(record)?;
        let game = game_named(&game_name(text.as_bytes()).map_err(Error::value)?)?;
        Ok(Self(Shared::new(
            map!(game, (), G => Referee::from_record(game_in(&text, number)?, seed)?),
        )))
    }

    /// `"marble"` or `"wgg"`.
    #[getter]
    fn game(&self) -> &'static str {
        with!(&*self.0.get(), _, G => G::NAME)
    }

    /// The seat to move, or `None` once the game is over. This can give a hidden role away.
    #[getter]
    fn turn(&self) -> Option<usize> {
        match with!(&*self.0.get(), table, G => table.game().turn()) {
            Turn::Seat(seat) => Some(seat.index()),
            _ => None,
        }
    }

    /// `{"winner": seat}`, with `None` for a draw; or `None` until the game is over.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let outcome = with!(&*self.0.get(), table, G => table.game().turn().outcome());
        to_python(py, &outcome)
    }

    /// What `seat` knows now.
    fn view<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = seat_number)] seat: i64,
    ) -> PyResult<Object<'py>> {
        let view = map!(&*self.0.get(), table, G => table.game().view(G::seat(seat)?));
        with!(view, view, G => to_python(py, &view))
    }

    /// All that `seat` has been told.
    fn events<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = seat_number)] seat: i64,
    ) -> PyResult<Object<'py>> {
        let events = map!(&*self.0.get(), table, G => Vec::from_iter(table.log().seen_by(G::seat(seat)?).copied()));
        with!(events, events, G => to_python(py, &events))
    }

    /// The moves of the seat whose turn it is, as a sequence that makes each only when it is asked for.
    fn legal(&self) -> LegalMoves {
        LegalMoves(map!(&*self.0.get(), table, G => table.movers_view()))
    }

    /// Plays a move for the seat whose turn it is.
    fn act(&self, r#move: &Object) -> PyResult<()> {
        let given = move_json(r#move)?;
        with!(&mut *self.0.get(), table, G => Ok(table.act(parse_move(given)?)?))
    }

    /// Plays, and returns, the move of a built-in bot in the seat whose turn it is.
    fn ask<'py>(&self, py: Python<'py>, bot: &str) -> PyResult<Object<'py>> {
        let played = map!(&mut *self.0.get(), table, G => py.detach(|| table.ask(&bot.into()))?);
        with!(played, played, G => to_python(py, &played))
    }

    /// A new table that fits all that `seat` knows, and owes nothing else to this one.
    fn resample(
        &self,
        py: Python,
        #[pyo3(from_py_with = seat_number)] seat: i64,
        seed: &Object,
    ) -> PyResult<Self> {
        let seed = from_python::unsigned("the seed", 0, seed)?;
        let table = map!(&mut *self.0.get(), table, G => {
            // Only an exclusive borrow can leave the thread, as a bot is not `Sync`.
            let seat = G::seat(seat)?;
            py.detach(move || table.resample(seat, seed))?
        });
        Ok(Self(Shared::new(table)))
    }

    /// The game so far, as text in record format 1.
    fn record(&self) -> String {
        with!(&*self.0.get(), table, G => table.log().record())
    }

    /// The game so far in words, as `seat` has seen it, or else as an onlooker has.
    #[pyo3(signature = (seat=None))]
    fn transcript(&self, seat: Option<&Object>) -> PyResult<String> {
        let seat = seat.map(seat_number).transpose()?;
        with!(&*self.0.get(), table, G => {
            Ok(table.transcript(seat.map(G::seat).transpose()?.map_or(Viewer::Spectator, Viewer::Seat))?)
        })
    }

    /// The reward of each seat: 1 for the winner, and a sum of 0.
    fn rewards(&self) -> Vec<f64> {
        with!(&*self.0.get(), table, G => Seat::all(G::SEATS).map(|seat| table.game().reward(seat)).collect())
    }

    /// The observation that the environments give to `seat`. `chosen` is the actions that it has taken
    /// so far towards a placement.
    #[pyo3(signature = (seat, chosen=Vec::new()))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = seat_number)] seat: i64,
        #[pyo3(from_py_with = from_python::actions)] chosen: Vec<i64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        with!(&mut *self.0.get(), table, G => {
            observation::<G>(py, |numbers, mask| table.observe(G::seat(seat)?, &chosen, numbers, mask))
        })
    }

    /// The move that these actions make for the seat whose turn it is, or `None` if it needs more.
    fn move_for<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = from_python::actions)] actions: Vec<i64>,
    ) -> PyResult<Object<'py>> {
        let action = map!(&*self.0.get(), table, G => table.move_for(&actions)?);
        with!(action, action, G => to_python(py, &action))
    }

    fn __copy__(&self) -> Self {
        Self(Shared::new(self.0.get().clone()))
    }

    fn __deepcopy__(&self, memo: &Object) -> Self {
        _ = memo;
        self.__copy__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (&'static str, String))> {
        let saved = with!(&*self.0.get(), table, G => to_json(table));
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.game(), saved)))
    }

    /// Stored pickles name this, so it must stay.
    #[classmethod]
    fn _restore(_class: &Bound<PyType>, game: &str, saved: &str) -> PyResult<Self> {
        Ok(Self(Shared::new(map!(game_named(game)?, (), G => from_json(saved)?))))
    }

    /// It shows no secret.
    fn __repr__(&self) -> String {
        let (rounds, turn) =
            with!(&*self.0.get(), table, G => (table.game().rounds(), table.game().turn()));
        match turn.outcome() {
            Some(_) => format!("<Table of {}, over after round {rounds}>", self.game()),
            None => format!("<Table of {}, in round {}>", self.game(), rounds + 1),
        }
    }
}

fn game_in<G: PythonGame>(record: &str, number: Option<u64>) -> crate::Result<Log<G>> {
    let mut found = None;
    for log in Reader::<G, _>::new(record.as_bytes()) {
        let log = log.map_err(Error::value)?;
        if number.is_none_or(|number| number == log.header().game_number) {
            found = Some(log);
        }
    }
    found.ok_or_else(|| Error::value("the record has no game of that number"))
}

fn read_move<A: DeserializeOwned>(given: &Object) -> PyResult<A> {
    Ok(parse_move(move_json(given)?)?)
}

fn move_json(given: &Object) -> PyResult<Value> {
    match given.is_instance_of::<PyDict>() {
        true => from_python::json(given),
        false => Err(PyTypeError::new_err("a move is a dict, such as one of legal()")),
    }
}

fn parse_move<A: DeserializeOwned>(json: Value) -> crate::Result<A> {
    serde_json::from_value(json)
        .map_err(|why| Error::illegal(format_args!("that is not a move: {why}")))
}

/// The moves that were legal when `Table.legal` was called.
#[pyclass(module = "tabletop_games", frozen, sequence)]
pub(super) struct LegalMoves(ByGame<marble_core::View, wgg_core::View>);

#[pymethods]
impl LegalMoves {
    fn __len__(&self) -> usize {
        with!(&self.0, view, G => G::legal_count(view) as usize)
    }

    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, count) = (index.py(), self.__len__() as isize);
        let nth = |at: isize| match (0..count).contains(&at) {
            true => with!(&self.0, view, G => to_python(py, &G::legal_nth(view, at as u32))),
            false => Err(PyIndexError::new_err(format!("there are {count} legal moves"))),
        };
        if let Ok(slice) = index.cast::<PySlice>() {
            let span = slice.indices(count)?;
            let moves =
                (0..span.slicelength as isize).map(|step| nth(span.start + step * span.step));
            return Ok(PyList::new(py, moves.collect::<PyResult<Vec<_>>>()?)?.into_any());
        }
        let at = from_python::whole(index)?.map_or(isize::MAX, |at| at as isize);
        nth(if at < 0 { at + count } else { at })
    }

    fn __contains__(&self, r#move: &Object) -> bool {
        with!(&self.0, view, G => read_move(r#move).is_ok_and(|action| G::check(view, action).is_ok()))
    }

    /// The position of a move.
    fn index(&self, value: &Object) -> PyResult<usize> {
        let at = with!(&self.0, view, G => read_move(value).ok().and_then(|wanted| G::legal(view).position(|action| action == wanted)));
        at.ok_or_else(|| PyValueError::new_err("that is not one of the legal moves"))
    }

    /// 1 for a legal move, and otherwise 0.
    fn count(&self, value: &Object) -> usize {
        self.__contains__(value).into()
    }

    fn __repr__(&self) -> String {
        format!("<{} legal moves>", self.__len__())
    }
}
