//! `parlour.Batch`

use std::sync::Mutex;

use numpy::PyArrayDescrMethods;
use numpy::{IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use parlour_catalog::OpponentSpec;
use parlour_core::Stop;
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Whole, ensure_memory, illegal, invalid, rows, seed_or_fresh, threads_or_one, warn};
use crate::erased::{AnyBatch, AnyPosition, Arrays, BatchSettings, Rival};
use crate::game::{Game, State};
use crate::patience::interruptibly;

/// This many games of Qwirkle, with one step's arrays, take 4 GB.
const MOST_GAMES: u64 = 1 << 18;

/// Many games, stepped together. It draws chance itself, and starts finished games again.
///
/// The caller plays every seat, unless a built-in level is the `opponent`. Then it plays `seat`, or a seat drawn
/// for each game. A game is cut off after `max_steps` of the caller's actions. The same seed and actions give the
/// same games, on any number of `threads`.
#[pyclass(module = "parlour")]
pub(crate) struct Batch {
    /// The game and its options.
    #[pyo3(get)]
    pub(crate) game: Py<Game>,
    /// How many games it holds.
    #[pyo3(get)]
    pub(crate) size: usize,
    games: Box<dyn AnyBatch>,
    has_opponent: bool,
    has_begun: bool,
}

/// What a batch gives, in new arrays with a row for each game.
///
/// Where `done` is set, the rewards are those of the game that ended, and the observation, mask and seat are
/// the next game's first.
#[pyclass(module = "parlour", frozen, get_all)]
pub(crate) struct Step {
    /// What the seat that acts sees.
    observations: Py<PyArrayDyn<u8>>,
    /// Which action numbers it may play.
    masks: Py<PyArrayDyn<bool>>,
    /// The seat that acts, from 1.
    seats: Py<PyArray1<u8>>,
    /// A column for each seat, as in `State.rewards`.
    rewards: Py<PyArrayDyn<f32>>,
    /// The reward of the seat that the caller has just played for.
    earned: Py<PyArray1<f32>>,
    /// Whether the game ended in this step, by the rules or by a cut-off.
    done: Py<PyArray1<bool>>,
    /// Whether it was cut off.
    truncated: Py<PyArray1<bool>>,
    /// The last state of each game that was cut off, by its row.
    cut_off: Py<PyDict>,
}

impl Batch {
    fn advance<T: Send>(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&mut dyn AnyBatch, &Stop) -> T + Send,
    ) -> PyResult<T> {
        let game = self.game.get();
        ensure_memory(self.size * (game.row_bytes() + usize::from(self.has_opponent) * game.state_bytes()))?;
        if !self.has_opponent {
            return Ok(py.detach(|| work(&mut *self.games, &Stop::default())));
        }
        // An opponent may think for long. It plays on a copy, so that Ctrl-C changes no game.
        let mut games = self.games.copy();
        let result = interruptibly(py, |stop| work(&mut *games, stop))?;
        self.games = games;
        Ok(result)
    }

    pub(crate) fn positions(&self) -> PyResult<Vec<Box<dyn AnyPosition>>> {
        self.check_begun()?;
        ensure_memory(self.size * self.game.get().state_bytes())?;
        Ok((0..self.size).map(|index| self.games.position(index)).collect())
    }

    fn as_step(&self, py: Python<'_>, arrays: Arrays) -> PyResult<Step> {
        arrays.remark.map_or(Ok(()), |remark| warn(py, "the opponent", &remark))?;
        let (game, cut_off) = (self.game.get(), PyDict::new(py));
        for (index, position) in arrays.cut_off {
            cut_off.set_item(index, State::new(self.game.bind(py), position))?;
        }
        Ok(Step {
            observations: rows(py, self.size, &game.observation_shape, arrays.observations)?.unbind(),
            masks: rows(py, self.size, &[game.start.action_count()], arrays.masks)?.unbind(),
            seats: arrays.seats.into_pyarray(py).unbind(),
            rewards: rows(py, self.size, &[game.start.seats()], arrays.rewards)?.unbind(),
            earned: arrays.earned.into_pyarray(py).unbind(),
            done: arrays.done.into_pyarray(py).unbind(),
            truncated: arrays.truncated.into_pyarray(py).unbind(),
            cut_off: cut_off.unbind(),
        })
    }

    fn check_begun(&self) -> PyResult<()> {
        self.has_begun.then_some(()).ok_or_else(|| PyRuntimeError::new_err("call reset() first"))
    }

    /// An integer for each game, from anything that NumPy reads.
    fn numbers(&self, actions: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
        if let Ok(array) = actions.cast::<PyArray1<i64>>()
            && let Ok(numbers) = array.to_vec()
            && numbers.len() == self.size
        {
            return Ok(numbers);
        }
        let array = actions.py().import("numpy")?.call_method1("asarray", (actions,))?;
        let untyped = array.cast::<PyUntypedArray>()?;
        if untyped.shape() != [self.size] {
            let shape = array.getattr("shape")?;
            return Err(invalid(format!(
                "give one action for each game, in shape ({},), not {shape}",
                self.size
            )));
        }
        if !matches!(untyped.dtype().kind(), b'i' | b'u') {
            return Err(PyTypeError::new_err(format!("actions must be integers, not {}", untyped.dtype())));
        }
        Ok(array.call_method1("astype", ("int64",))?.cast::<PyArray1<i64>>()?.to_vec()?)
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, size, seed = None, *, opponent = None, seat = None, max_steps = None, threads = None))]
    fn new(
        game: Py<Game>,
        size: Whole,
        seed: Option<Whole>,
        opponent: Option<String>,
        seat: Option<Whole>,
        max_steps: Option<Whole>,
        threads: Option<Whole>,
    ) -> PyResult<Self> {
        let Game { listed, encoded, options, start, .. } = game.get();
        let seat = seat.map(|seat| seat.seat(start.seats())).transpose()?;
        let rival = opponent.map(|name| Rival {
            game: *listed,
            level: OpponentSpec::parse(&name),
            seat,
            remark: Mutex::default(),
        });
        match &rival {
            Some(rival) => drop(listed.built_in(&rival.level).map_err(invalid)?),
            None if seat.is_some() => return Err(invalid("a seat needs an opponent to play the others")),
            None => {}
        }
        let (size, has_opponent) = (size.within("size", 1..=MOST_GAMES)? as usize, rival.is_some());
        ensure_memory(size * (game.get().state_bytes() + game.get().row_bytes()))?;
        let settings = BatchSettings {
            size,
            seed: seed_or_fresh(seed)?,
            threads: threads_or_one(threads)?,
            max_steps: max_steps.map_or(Ok(u64::MAX), |steps| steps.within("max_steps", 1..=u64::MAX))?,
            rival,
        };
        let games = encoded.batch(options, settings).map_err(invalid)?;
        Ok(Self { game, size, games, has_opponent, has_begun: false })
    }

    /// Starts every game anew. With a seed, it is as a new batch with that seed.
    #[pyo3(signature = (seed = None))]
    fn reset(&mut self, py: Python<'_>, seed: Option<Whole>) -> PyResult<Step> {
        let seed = seed.map(|seed| seed_or_fresh(Some(seed))).transpose()?;
        let arrays = self.advance(py, |games, stop| games.reset(seed, stop))?;
        self.has_begun = true;
        self.as_step(py, arrays)
    }

    /// Plays one action number in each game. If any is illegal, it raises `Illegal` and no game changes.
    fn step(&mut self, py: Python<'_>, actions: &Bound<'_, PyAny>) -> PyResult<Step> {
        self.check_begun()?;
        let numbers = self.numbers(actions)?;
        let arrays = self.advance(py, |games, stop| games.step(&numbers, stop))?;
        self.as_step(py, arrays.map_err(|(index, reason)| illegal(format!("game {index}: {reason}")))?)
    }

    /// A legal action number for each game, each as likely as the others.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        self.check_begun()?;
        Ok(py.detach(|| self.games.random_actions()).into_pyarray(py))
    }

    /// A copy of the game in this row.
    fn state(&self, py: Python<'_>, index: Whole) -> PyResult<State> {
        self.check_begun()?;
        let index = index.within("index", 0..=self.size as u64 - 1)?;
        Ok(State::new(self.game.bind(py), self.games.position(index as usize)))
    }

    fn __repr__(&self) -> String {
        format!(
            "<Batch of {} of {}>",
            parlour_core::text::counted(self.size, "game"),
            self.game.get().listed.name()
        )
    }
}
