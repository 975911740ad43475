//! The games behind the Gymnasium environments. `_games.py` asks the policies between these calls.

use super::by_game::{ByGame, game_named, map, with};
use super::from_python;
use super::shared::{Shared, from_json, to_json};
use crate::{Learners, Observer, Opponent, PythonGame, Rows};
use marble_core::MarbleMaster;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use std::time::{Duration, Instant};
use tabletop::Game;
use wgg_core::WarOfGods;

type Object<'py> = Bound<'py, PyAny>;
type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// Observations, and their masks.
type Batch<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<i8>>);

/// A batch of observations for this many games takes 800 MB.
const MOST_GAMES: u64 = 1 << 20;
/// A long step looks for Ctrl-C this often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

#[pyclass(module = "tabletop_games._core", name = "Learners")]
pub(super) struct PyLearners(Shared<ByGame<Learners<MarbleMaster>, Learners<WarOfGods>>>);

#[derive(FromPyObject)]
enum NameOrPolicy {
    Name(String),
    Policy(usize),
}

#[pymethods]
impl PyLearners {
    #[new]
    fn new(
        game: &str,
        count: &Object,
        rules: Option<&Object>,
        cards: Option<&Object>,
    ) -> PyResult<Self> {
        let count = from_python::unsigned("num_envs", 1, count)?;
        if count > MOST_GAMES {
            return Err(PyValueError::new_err(format!("num_envs can be {MOST_GAMES} at most")));
        }
        let game = from_python::game(game, rules, cards)?;
        Ok(Self(Shared::new(map!(game, game, G => Learners::new(game, count as usize)))))
    }

    /// Each is a bot's name or a policy's number.
    fn set_opponents(&self, opponents: Vec<NameOrPolicy>) -> PyResult<()> {
        let opponent = |given| match given {
            NameOrPolicy::Name(name) => Opponent::Bot(name.into()),
            NameOrPolicy::Policy(number) => Opponent::Policy(number),
        };
        let opponents: Vec<_> = opponents.into_iter().map(opponent).collect();
        Ok(with!(&mut *self.0.get(), games, G => games.set_opponents(&opponents))?)
    }

    fn set_threads(&self, threads: Option<&Object>) -> PyResult<()> {
        let threads =
            threads.map(|threads| from_python::unsigned("threads", 1, threads)).transpose()?;
        with!(&mut *self.0.get(), games, G => games.threads = threads.map(|threads| threads as usize));
        Ok(())
    }

    /// Keeps the learner in this seat, or lets it move on with each game.
    fn set_seat(&self, seat: Option<&Object>) -> PyResult<()> {
        let seat = seat.map(from_python::seat_number).transpose()?;
        with!(&mut *self.0.get(), games, G => games.seat = seat.map(G::seat).transpose()?);
        Ok(())
    }

    /// Chooses the games that begin from now on.
    fn go_to(&self, seed: Option<&Object>, game_number: Option<&Object>) -> PyResult<()> {
        let number = game_number
            .map(|number| from_python::unsigned("game_number", 1, number))
            .transpose()?;
        let seed = seed.map(|seed| from_python::unsigned("the seed", 0, seed)).transpose()?;
        with!(&mut *self.0.get(), games, G => {
            seed.into_iter().for_each(|seed| games.reseed(seed));
            number.into_iter().for_each(|number| games.go_to(number));
        });
        Ok(())
    }

    /// Has new games take the place of these.
    fn begin(&self, positions: Vec<usize>) {
        with!(&mut *self.0.get(), games, G => positions.into_iter().for_each(|at| games.begin(at)));
    }

    /// Takes the learner's action in each game. If any is not allowed, none is taken.
    fn step(&self, actions: PyReadonlyArray1<i64>) -> PyResult<()> {
        Ok(with!(&mut *self.0.get(), games, G => games.step(actions.as_slice()?))?)
    }

    /// Plays what is due while Python's other threads run, and stops at Ctrl-C. It gives what each
    /// game's seat to move knows, in the `batch` that it last gave in this step, or else in a new one.
    fn play<'py>(&mut self, py: Python<'py>, batch: Option<Batch<'py>>) -> PyResult<Batch<'py>> {
        with!(&mut *self.0.get(), games, G => play(py, games, batch))
    }

    fn waiting_for<'py>(&self, py: Python<'py>, policy: usize) -> Array<'py, usize> {
        with!(&*self.0.get(), games, G => games.waiting_for(policy)).into_pyarray(py)
    }

    /// Takes an action for each of those games. If any is not allowed, none is taken.
    fn answer(&self, policy: usize, actions: PyReadonlyArray1<i64>) -> PyResult<()> {
        Ok(with!(&mut *self.0.get(), games, G => games.answer(policy, actions.as_slice()?))?)
    }

    /// Completes a step. Gives the learners' rewards, and which games are over.
    fn complete<'py>(&self, py: Python<'py>) -> (Array<'py, f64>, Array<'py, bool>) {
        let (rewards, ended) = with!(&mut *self.0.get(), games, G => games.complete());
        (rewards.into_pyarray(py), ended.into_pyarray(py))
    }

    fn is_in_a_step(&self) -> bool {
        with!(&*self.0.get(), games, G => games.is_in_a_step())
    }

    /// The number of each present game, and the learner's seat in it.
    fn places(&self) -> (Vec<u64>, Vec<usize>) {
        with!(&*self.0.get(), games, G => {
            let tables = (0..games.count()).map(|at| games.table(at));
            tables.map(|(table, seat)| (table.game_number(), seat.index())).unzip()
        })
    }

    fn record(&self, at: usize) -> String {
        with!(&*self.0.get(), games, G => games.table(at).0.log().record())
    }

    /// A game in words, as its learner has seen it.
    fn transcript(&self, at: usize) -> PyResult<String> {
        with!(&*self.0.get(), games, G => {
            let (table, seat) = games.table(at);
            Ok(table.transcript(seat.into())?)
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (&'static str, String))> {
        let saved = with!(&*self.0.get(), games, G => (G::NAME, to_json(games)));
        Ok((py.get_type::<Self>().getattr("_restore")?, saved))
    }

    /// Stored pickles name this, so it must stay.
    #[classmethod]
    fn _restore(_class: &Bound<PyType>, game: &str, saved: &str) -> PyResult<Self> {
        Ok(Self(Shared::new(map!(game_named(game)?, (), G => from_json(saved)?))))
    }
}

fn play<'py, G: PythonGame>(
    py: Python<'py>,
    games: &mut Learners<G>,
    batch: Option<Batch<'py>>,
) -> PyResult<Batch<'py>> {
    let (count, are_blank) = (games.count(), batch.is_none());
    let batch = batch.unwrap_or_else(|| {
        let observations = PyArray2::zeros(py, [count, G::Observer::SIZE], false);
        (observations, PyArray2::zeros(py, [count, G::Observer::ACTIONS], false))
    });
    let (mut observations, mut masks) = (batch.0.readwrite(), batch.1.readwrite());
    let mut rows = Rows {
        observations: observations.as_slice_mut()?,
        masks: masks.as_slice_mut()?,
        are_blank,
    };
    let mut first = 0;
    while first < count {
        py.check_signals()?;
        first = py.detach(|| games.play(first, &mut rows, Instant::now() + SIGNAL_INTERVAL))?;
    }
    Ok(batch)
}
