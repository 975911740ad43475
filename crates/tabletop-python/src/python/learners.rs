//! The games behind the Gymnasium environments. `_games.py` asks the policies between these calls.

use super::by_game::{ByGame, game_named, map, with};
use super::from_python;
use super::shared::{Shared, from_json, to_json};
use crate::{Learners, Observer, Opponent, PythonGame};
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
/// Reading the clock after every game would slow the quickest ones.
const GAMES_PER_CLOCK_READING: usize = 8;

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
            NameOrPolicy::Name(name) => Opponent::Bot(name),
            NameOrPolicy::Policy(number) => Opponent::Policy(number),
        };
        let opponents: Vec<_> = opponents.into_iter().map(opponent).collect();
        Ok(with!(&mut *self.0.get(), games, G => games.set_opponents(&opponents))?)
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

    /// Begins new games at these positions.
    fn begin(&mut self, py: Python, positions: Vec<usize>) -> PyResult<()> {
        with!(&mut *self.0.get(), games, G => for_each(py, positions, |at| games.begin(at)))
    }

    /// Takes the learner's action in each game. If any is not allowed, none is taken.
    fn step(&mut self, py: Python, actions: PyReadonlyArray1<i64>) -> PyResult<()> {
        let actions = actions.as_slice()?.iter().copied().enumerate();
        with!(&mut *self.0.get(), games, G => {
            actions.clone().try_for_each(|(at, action)| games.check_step(at, action))?;
            for_each(py, actions, |(at, action)| games.step(at, action))
        })
    }

    /// What each seat that is waiting for this policy knows.
    fn waiting_for<'py>(&mut self, py: Python<'py>, policy: usize) -> PyResult<Batch<'py>> {
        with!(&mut *self.0.get(), games, G => {
            let waiting = games.waiting_for(policy);
            observe(py, games, waiting)
        })
    }

    /// Takes an action for each of those seats. If any is not allowed, none is taken.
    fn answer(
        &mut self,
        py: Python,
        policy: usize,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<()> {
        with!(&mut *self.0.get(), games, G => {
            let actions = games.waiting_for(policy).into_iter().zip(actions.as_slice()?);
            actions.clone().try_for_each(|(at, &action)| games.check(at, action))?;
            for_each(py, actions, |(at, &action)| games.act(at, action))
        })
    }

    /// Completes a step. Gives what the learners know, their rewards, and which games are over.
    fn complete<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<(Batch<'py>, Array<'py, f64>, Array<'py, bool>)> {
        with!(&mut *self.0.get(), games, G => {
            let batch = observe(py, games, (0..games.count()).collect())?;
            let (rewards, ended) = games.complete();
            Ok((batch, rewards.into_pyarray(py), ended.into_pyarray(py)))
        })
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

/// Works on each game while other threads run, and stops at Ctrl-C.
fn for_each<T>(
    py: Python,
    games: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator + Send>,
    mut work: impl FnMut(T) -> crate::Result<()> + Send,
) -> PyResult<()> {
    let mut games = games.into_iter();
    loop {
        py.detach(|| {
            let began = Instant::now();
            while games.len() > 0 && began.elapsed() < SIGNAL_INTERVAL {
                games.by_ref().take(GAMES_PER_CLOCK_READING).try_for_each(&mut work)?;
            }
            crate::Result::Ok(())
        })?;
        if games.len() == 0 {
            return Ok(());
        }
        py.check_signals()?;
    }
}

fn observe<'py, G: PythonGame>(
    py: Python<'py>,
    games: &mut Learners<G>,
    positions: Vec<usize>,
) -> PyResult<Batch<'py>> {
    let (size, actions) = (G::Observer::SIZE, G::Observer::ACTIONS);
    let observations = PyArray2::zeros(py, [positions.len(), size], false);
    let masks = PyArray2::zeros(py, [positions.len(), actions], false);
    {
        let (mut observations, mut masks) = (observations.readwrite(), masks.readwrite());
        let rows = observations
            .as_slice_mut()?
            .chunks_mut(size)
            .zip(masks.as_slice_mut()?.chunks_mut(actions));
        for (at, (observation, mask)) in positions.into_iter().zip(rows) {
            games.observe(at, observation, mask);
        }
    }
    Ok((observations, masks))
}
