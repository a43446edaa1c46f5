//! `parlour.solve`

use std::sync::{Mutex, PoisonError};

use parlour_catalog::AnyView;
use parlour_core::text::excerpt;
use parlour_core::{Game as _, Winners};
use parlour_four::Four;
use parlour_four::analysis::solver_position;
use parlour_solver::{Limits, Position, SolveError, Solver};
use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{self, Whole, illegal, invalid, wrong_type};
use crate::game::{State, ViewArgument};
use crate::patience::interruptibly;

/// About as much work as starting a thread.
const QUICK_NODES: u64 = 1000;

/// The solver of the last call, whose table makes related positions quick.
static IDLE: Mutex<Option<Solver>> = Mutex::new(None);

/// The exact score of a Four-in-a-Row position for the player to move. The sooner a win, the more it scores.
///
/// `position` is a state, a view, or text such as `"4453"` or a FEN, on the board that `options` give.
/// With `weak` the score is only 1, 0 or -1. Past about `nodes` nodes it raises `TimeoutError`.
#[pyfunction]
#[pyo3(signature = (position, *, weak = false, nodes = None, **options))]
pub(crate) fn solve(
    position: &Bound<'_, PyAny>,
    weak: bool,
    nodes: Option<Whole>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<i32> {
    let search = if weak { Solver::solve_weak } else { Solver::solve };
    run(position.py(), &read(position, options)?, nodes, search)
}

/// For each column, the score that the player to move gets by playing there; `None` if it is full.
///
/// The arguments are those of `solve`.
#[pyfunction]
#[pyo3(signature = (position, *, weak = false, nodes = None, **options))]
pub(crate) fn solve_columns(
    position: &Bound<'_, PyAny>,
    weak: bool,
    nodes: Option<Whole>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Option<i32>>> {
    let search = if weak { Solver::solve_columns_weak } else { Solver::solve_columns };
    run(position.py(), &read(position, options)?, nodes, search)
}

fn read(position: &Bound<'_, PyAny>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Position> {
    if let Ok(text) = position.cast::<PyString>() {
        of_text(&text.to_cow()?, Four::new(&arguments::options(options)?).map_err(invalid)?)
    } else if options.is_some_and(|options| !options.is_empty()) {
        Err(invalid("a state or a view has its own options"))
    } else if let Some(view) = ViewArgument::of(position)? {
        of_view(&*view.0.get().seen)
    } else if let Ok(state) = position.cast::<State>() {
        of_view(&*state.try_borrow_mut()?.position.open_view())
    } else {
        Err(wrong_type("a position is a State, a View or a string of columns", position))
    }
}

/// A table would take longer to write the history than the solver takes for an easy position.
fn of_text(text: &str, mut state: Four) -> PyResult<Position> {
    for (action, number) in state.read_position(text).map_err(illegal)?.iter().zip(1..) {
        let played = state.parse(action).and_then(|column| state.try_play(column));
        played.map_err(|reason| illegal(format!("action {number}, {}: {reason}", excerpt(action))))?;
    }
    ensure_running(state.winners())?;
    state.for_solver().map_err(invalid)
}

fn ensure_running(winners: Option<Winners>) -> PyResult<()> {
    winners.map_or(Ok(()), |_| Err(invalid("the game is already over")))
}

fn of_view(view: &dyn AnyView) -> PyResult<Position> {
    let view = view.typed::<Four>().ok_or_else(|| invalid(format!("only {} can be solved", Four::TITLE)))?;
    ensure_running(view.winners)?;
    solver_position(view).map_err(invalid)
}

fn run<T: Send>(
    py: Python<'_>,
    position: &Position,
    nodes: Option<Whole>,
    search: fn(&mut Solver, &Position, &Limits) -> Result<T, SolveError>,
) -> PyResult<T> {
    let nodes = nodes.map(|nodes| nodes.within("nodes", 1..=u64::MAX)).transpose()?;
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut solver = idle().take().unwrap_or_default();
    let quick =
        search(&mut solver, position, &Limits::NONE.nodes(nodes.unwrap_or(u64::MAX).min(QUICK_NODES)));
    let result = match quick {
        Err(SolveError::NodeLimit) if nodes.is_none_or(|nodes| nodes > QUICK_NODES) => {
            interruptibly(py, |stop| {
                let flag = stop.flag();
                let limits = Limits::NONE.cancel(&flag);
                search(&mut solver, position, &nodes.map_or(limits, |nodes| limits.nodes(nodes)))
            })
        }
        done => Ok(done),
    };
    *idle() = Some(solver);
    result?.map_err(|error| match error {
        SolveError::OutOfMemory(_) => PyMemoryError::new_err(error.to_string()),
        _ => PyTimeoutError::new_err(error.to_string()),
    })
}
