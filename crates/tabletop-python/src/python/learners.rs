//! The games behind the Gymnasium environments.

use super::{ByGame, Shared, from_python, map, with};
use crate::{Observer, PythonGame, Row};
use marble_core::MarbleMaster;
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::time::{Duration, Instant};
use wgg_core::WarOfGods;

type Object<'py> = Bound<'py, PyAny>;
/// The observations, the masks, the rewards, and which games are over.
type Batch<'py> = (
    Bound<'py, PyArray2<f32>>,
    Bound<'py, PyArray2<i8>>,
    Bound<'py, PyArray1<f64>>,
    Bound<'py, PyArray1<bool>>,
);

/// A batch of observations for this many games takes 800 MB.
const MOST_GAMES: u64 = 1 << 20;
/// A long step looks for Ctrl-C this often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// Reading the clock after every game would slow the quickest ones.
const GAMES_PER_CLOCK_READING: usize = 8;

#[pyclass(module = "tabletop_games._core")]
pub(super) struct Learners {
    games: Shared<ByGame<crate::Learners<MarbleMaster>, crate::Learners<WarOfGods>>>,
    is_seeded: bool,
    /// Not before the first reset, or after a step that was interrupted.
    can_step: bool,
}

#[pymethods]
impl Learners {
    #[new]
    fn new(
        game: &str,
        count: &Object,
        opponents: Vec<String>,
        rules: Option<&Object>,
        cards: Option<&Object>,
    ) -> PyResult<Self> {
        let count = from_python::unsigned("num_envs", 1, count)?;
        if count > MOST_GAMES {
            return Err(PyValueError::new_err(format!("num_envs can be {MOST_GAMES} at most")));
        }
        let games = map!(from_python::game(game, rules, cards)?, game, G => crate::Learners::new(game, count as usize, &opponents)?);
        Ok(Self { games: Shared::new(games), is_seeded: false, can_step: false })
    }

    /// Begins new games. With no seed they are the next ones of the last seed.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<&Object>,
        game_number: Option<&Object>,
    ) -> PyResult<Batch<'py>> {
        let number = game_number
            .map(|number| from_python::unsigned("game_number", 1, number))
            .transpose()?;
        let seed =
            (seed.is_some() || !self.is_seeded).then(|| from_python::seed(py, seed)).transpose()?;
        with!(self.games.get_mut(), games, G => {
            seed.into_iter().for_each(|seed| games.reseed(seed));
            number.into_iter().for_each(|number| games.go_to(number));
        });
        self.is_seeded = true;
        self.run(py, None)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Batch<'py>> {
        if !self.can_step {
            return Err(PyRuntimeError::new_err(
                "call reset() first, and again after an interrupted step",
            ));
        }
        // A copy, as another thread could change the array once it has been checked.
        let actions = actions.as_array().to_vec();
        with!(self.games.get_mut(), games, G => games.check(&actions))?;
        self.run(py, Some(&actions))
    }

    /// The number of each present game, and the learner's seat in it.
    fn places(&self) -> (Vec<u64>, Vec<usize>) {
        with!(&*self.games.get(), games, G => games.places().map(|(number, seat)| (number, seat.index())).unzip())
    }
}

impl Learners {
    fn run<'py>(&mut self, py: Python<'py>, actions: Option<&[i64]>) -> PyResult<Batch<'py>> {
        self.can_step = false;
        let batch = with!(self.games.get_mut(), games, G => step_all(py, games, actions))?;
        self.can_step = true;
        Ok(batch)
    }
}

fn step_all<'py, G: PythonGame>(
    py: Python<'py>,
    games: &mut crate::Learners<G>,
    actions: Option<&[i64]>,
) -> PyResult<Batch<'py>> {
    let (count, size, choices) = (games.count(), G::Observer::SIZE, G::Observer::ACTIONS);
    let batch: Batch = (
        PyArray2::zeros(py, [count, size], false),
        PyArray2::zeros(py, [count, choices], false),
        PyArray1::zeros(py, count, false),
        PyArray1::zeros(py, count, false),
    );
    let (mut observations, mut masks) = (batch.0.readwrite(), batch.1.readwrite());
    let (mut rewards, mut terminated) = (batch.2.readwrite(), batch.3.readwrite());
    let seen = observations
        .as_slice_mut()?
        .chunks_mut(size)
        .zip(masks.as_slice_mut()?.chunks_mut(choices));
    let results = rewards.as_slice_mut()?.iter_mut().zip(terminated.as_slice_mut()?);
    let mut rows = seen.zip(results).enumerate();
    while rows.len() > 0 {
        py.detach(|| {
            let began = Instant::now();
            for (at, ((observation, mask), (reward, terminated))) in rows.by_ref() {
                games.step(
                    at,
                    actions.map(|actions| actions[at]),
                    Row { observation, mask, reward, terminated },
                )?;
                if (at + 1) % GAMES_PER_CLOCK_READING == 0 && began.elapsed() > SIGNAL_INTERVAL {
                    break;
                }
            }
            crate::Result::Ok(())
        })?;
        if rows.len() > 0 {
            py.check_signals()?;
        }
    }
    drop((observations, masks, rewards, terminated));
    Ok(batch)
}
