//! What a position is worth: exact where the solver reaches, and by alpha-beta elsewhere.

mod analyser;
pub(crate) mod evaluation;
pub(crate) mod position;
mod proving;
mod terrain;
pub(crate) mod weights;

use parlour_core::View;
use parlour_search::{AlphaBeta, Budget, Value};
use parlour_solver::{GeometryError, Position};

pub use self::analyser::FourAnalyser;
use self::position::{Root, Width};
use self::weights::Weights;
use crate::{Column, Four, Scene};

/// The position of `view` as the solver takes it, if the board is not too large for that.
pub fn solver_position(view: &View<Four>) -> Result<Position, GeometryError> {
    view.scene.0.for_solver()
}

/// The best column by alpha-beta within `depth` and `budget`; `None` if the game is over.
///
/// An estimate is in thousandths of a logit. A proven result counts the moves to the end, this one included.
pub fn best_column(
    scene: &Scene,
    search: &mut AlphaBeta,
    depth: u32,
    budget: &mut Budget,
) -> Option<(Column, Value)> {
    let (board, columns) = (scene.0.board(), &scene.0.open_columns().collect::<Vec<_>>());
    let root = Root { board, columns, weights: &Weights::default(), depth, width: Width::BestOnly };
    (!columns.is_empty()).then(|| root.values(search, budget)[0])
}
