//! What states and views answer alike.

use numpy::ndarray::ArrayD;
use numpy::{IntoPyArray, PyArrayDyn};
use parlour_catalog::AnyView;
use parlour_core::{History, Seat, ToMove, Winners};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::types::Game;
use crate::arguments::invalid;
use crate::erased::AnyPosition;
use crate::json;

#[inline]
pub(super) fn to_move(py: Python<'_>, to_move: ToMove) -> PyResult<Bound<'_, PyAny>> {
    match to_move {
        ToMove::Seat(seat) => seat.number().into_bound_py_any(py),
        ToMove::Chance => Ok(pyo3::intern!(py, "chance").clone().into_any()),
        ToMove::Over => Ok(py.None().into_bound(py)),
    }
}

pub(super) fn winners(winners: Option<Winners>) -> Option<Vec<usize>> {
    winners.map(|winners| winners.seats().map(Seat::number).collect())
}

pub(super) fn history(history: &History) -> Vec<String> {
    history.events().map(|event| event.text.to_owned()).collect()
}

pub(super) fn observation<'py>(
    py: Python<'py>,
    game: &Game,
    position: &dyn AnyPosition,
    seat: Seat,
) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    let mut numbers = vec![0; game.observation_shape.iter().product()];
    position.observe(seat, &mut numbers);
    Ok(ArrayD::from_shape_vec(&*game.observation_shape, numbers).map_err(invalid)?.into_pyarray(py))
}

pub(super) fn board_text(game: &Game, view: Box<dyn AnyView>) -> String {
    parlour_tui::position_text(game.listed.name(), view, &[])
}

pub(super) fn picture<'py>(py: Python<'py>, game: &Game, view: &dyn AnyView) -> PyResult<Bound<'py, PyAny>> {
    let fields = json::parsed(py, view.to_json().get())?;
    py.import("parlour._pictures")?.call_method1("svg", (game.listed.name(), fields))
}

/// The inside of a `repr`.
pub(super) fn summary(game: &Game, actions: usize, to_move: ToMove) -> String {
    let next = match to_move {
        ToMove::Seat(seat) => format!("seat {seat} to move"),
        ToMove::Chance => "chance to move".to_owned(),
        ToMove::Over => "over".to_owned(),
    };
    format!("{} after {}, {next}", game.listed.name(), parlour_core::text::counted(actions, "action"))
}
