//! `parlour.Opponent`

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use parlour_catalog::{Computer, OpponentSpec};
use parlour_core::{Rng, Seat, Thinking};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arguments::{Whole, invalid, seed_or_fresh, warn};
use crate::game::{Game, ViewArgument};
use crate::patience::interruptibly;

/// A day.
const MOST_MOVETIME: u64 = 86_400_000;

/// A built-in level, such as `"hard"`. It plays any game that has it in `game.levels`.
///
/// With a seed, the same views in the same order get the same answers. `movetime` gives a whole turn that many
/// milliseconds in place of the level's node budget, and gives that up.
#[pyclass(module = "parlour")]
pub(crate) struct Opponent {
    level: OpponentSpec,
    seed: u64,
    movetime: Option<u64>,
    decisions: u64,
    /// What it said of its last choice, as `perfect` does when it plays as `hard`; or `None`. It is also a warning.
    #[pyo3(get)]
    remark: Option<String>,
    /// The mutex only lets Python share the opponent among its threads.
    seated: Mutex<Option<Seated>>,
}

/// The bot that last chose, with its plan for the rest of its turn.
struct Seated {
    game: Py<Game>,
    seat: Option<Seat>,
    computer: Computer,
    /// It never thinks long enough to be worth a thread that listens for Ctrl-C.
    is_quick: bool,
}

#[pymethods]
impl Opponent {
    #[new]
    #[pyo3(signature = (level, seed = None, movetime = None))]
    fn new(level: String, seed: Option<Whole>, movetime: Option<Whole>) -> PyResult<Self> {
        let level = OpponentSpec::parse(&level);
        let refusals: Option<Vec<_>> =
            parlour_catalog::games().iter().map(|game| game.built_in(&level).err()).collect();
        if let Some(refusal) = refusals.and_then(|mut refusals| refusals.pop()) {
            return Err(invalid(refusal));
        }
        let movetime = movetime.map(|time| time.within("movetime", 1..=MOST_MOVETIME)).transpose()?;
        Ok(Self {
            level,
            seed: seed_or_fresh(seed)?,
            movetime,
            decisions: 0,
            remark: None,
            seated: Mutex::default(),
        })
    }

    /// One of `view.legal`, for the view of the seat that acts. A turn of several actions takes several calls.
    fn choose(&mut self, py: Python<'_>, view: ViewArgument) -> PyResult<String> {
        let view = view.0.get();
        if !view.acts() {
            return Err(invalid("this view's seat is not to move, so there is nothing to choose"));
        }
        let (game, seat) = (view.game.get(), view.seen.seat());
        let slot = self.seated.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut seated = match slot.take() {
            Some(seated) if seated.seat == seat && seated.game.get().is(game) => seated,
            _ => {
                let computer = Computer::new(game.listed.built_in(&self.level).map_err(invalid)?);
                let computer = computer.with_movetime(self.movetime.map(Duration::from_millis));
                let weakest = game.listed.opponents().first().map(|level| level.name);
                let is_quick =
                    self.movetime.is_none() && [weakest, Some("random")].contains(&self.level.level());
                Seated { game: view.game.clone_ref(py), seat, computer, is_quick }
            }
        };
        let thinking = Thinking::new(Rng::stream(self.seed, self.decisions));
        // After Ctrl-C the bot is dropped, and its hurried plan with it.
        let action = if seated.is_quick {
            seated.computer.decide(&*view.seen, thinking)
        } else {
            interruptibly(py, |stop| seated.computer.decide(&*view.seen, thinking.stopped_by(stop)))?
        };
        self.remark = seated.computer.last_remark().map(String::from);
        *slot = Some(seated);
        self.decisions += 1;
        self.remark.as_ref().map_or(Ok(()), |remark| warn(py, &self.level, remark))?;
        action.map_err(invalid)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let arguments = (self.level.to_string(), self.seed, self.movetime);
        (py.get_type::<Self>(), arguments, self.decisions).into_bound_py_any(py)
    }

    fn __setstate__(&mut self, decisions: u32) {
        self.decisions = decisions.into();
    }

    fn __repr__(&self) -> String {
        format!("Opponent('{}', seed={})", self.level, self.seed)
    }
}
