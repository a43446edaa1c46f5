//! Hints, reviews and labels, and the record files that reviews read.

use std::path::PathBuf;

use parlour_coach::Reviewer;
use parlour_core::{Record, Rng, Thinking};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::arguments::{Whole, invalid, seed_or_fresh, threads_or_one, wrong_type};
use crate::erased::on_threads;
use crate::game::{Game, State, ViewArgument};
use crate::json;
use crate::patience::interruptibly;

/// The best way found to finish the turn, for the view of the seat that acts, as `parlour hint --json` gives it.
#[pyfunction]
pub(crate) fn hint(py: Python<'_>, view: ViewArgument) -> PyResult<Bound<'_, PyAny>> {
    let hint = interruptibly(py, |stop| parlour_catalog::hint(&*view.0.get().seen, stop))?;
    json::to_python(py, &hint.map_err(invalid)?)
}

/// Judges each turn of a state's game, or of a record file, as `parlour review --json` does.
///
/// In an unfinished game with hidden tiles, a `seat` gets only what it could see, and only its turns are judged.
#[pyfunction]
#[pyo3(signature = (game, seat = None))]
pub(crate) fn review<'py>(game: &Bound<'py, PyAny>, seat: Option<Whole>) -> PyResult<Bound<'py, PyAny>> {
    let record = match game.cast::<State>() {
        Ok(state) => state.try_borrow_mut()?.write_record()?,
        Err(_) if game.extract::<PathBuf>().is_ok() => read_record(game)?,
        Err(_) => return Err(wrong_type("a review is of a State or of a record file's path", game)),
    };
    let seats = parlour_catalog::replay(&record).map_err(invalid)?.seats();
    let seat = seat.map(|seat| seat.seat(seats)).transpose()?;
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let reviewer = Reviewer { seat, sees_all: seat.is_none(), threads };
    let review =
        interruptibly(game.py(), |stop| parlour_catalog::review(&record, reviewer, stop, &mut |_, _| {}))?;
    json::to_python(game.py(), &review.map_err(invalid)?)
}

/// The state after the last action of a record file, such as one that the arena saved.
#[pyfunction]
pub(crate) fn load(path: &Bound<'_, PyAny>) -> PyResult<State> {
    let record = read_record(path)?;
    let game = Bound::new(path.py(), Game::named(&record.game, &record.options)?)?;
    let mut state = State::start(&game, record.position.as_ref())?;
    state.play_each(&record.actions)?;
    Ok(state)
}

/// Python opens the file, so that its errors are the usual ones.
fn read_record(path: &Bound<'_, PyAny>) -> PyResult<Record> {
    let file = path.py().import("pathlib")?.call_method1("Path", (path,))?.call_method1("open", ("rb",))?;
    let bytes = file.call_method1("read", (Record::MAX_BYTES + 1,));
    file.call_method0("close")?;
    Record::read(bytes?.cast::<PyBytes>()?.as_bytes()).map_err(|error| invalid(format!("{path}: {error}")))
}

/// Each view's value and best action number, where a search of `nodes` finds them. Use `parlour.data.label`.
#[pyfunction]
pub(crate) fn label_views(
    py: Python<'_>,
    views: Bound<'_, PyList>,
    nodes: Whole,
    seed: Whole,
    threads: Whole,
) -> PyResult<Vec<(Option<f32>, Option<usize>)>> {
    let views: Vec<ViewArgument> = views.extract()?;
    let (nodes, seed) = (nodes.within("nodes", 1..=u64::MAX)?, seed_or_fresh(Some(seed))?);
    let threads = threads_or_one(Some(threads))?.min(views.len());
    let mut labels = vec![(None, None); views.len()];
    interruptibly(py, |stop| {
        let waiting = views.iter().zip(&mut labels).take_while(|_| !stop.is_raised());
        on_threads(threads, waiting, |(view, slot)| {
            let mut thinking = Thinking::new(Rng::new(seed)).stopped_by(stop);
            if let Some(label) = view.0.get().seen.label(nodes, &mut thinking) {
                *slot = (Some(label.value), label.best);
            }
        });
    })?;
    Ok(labels)
}
