//! What the `hard` level thinks of a position, for a coach on boards too large to solve.

use parlour_search::{AlphaBeta, Budget, Value};

use crate::bits::Wide;
pub use crate::opponents::perfect::solver_position;
use crate::opponents::position::{Position, Width, column_values};
use crate::opponents::terrain::Terrain;
use crate::{Column, Scene};

const TABLE_ENTRIES: usize = 1 << 16;

/// What each legal column is worth to the mover, best first; nothing if the game is over.
///
/// An estimate is in thousandths of a logit of the mover's winning chances. A proven result counts the moves
/// to the end, this one included.
pub fn rank_columns(scene: &Scene, budget: &mut Budget) -> Vec<(Column, Value)> {
    let board = scene.0.board();
    let columns: Vec<_> = scene.0.open_columns().collect();
    column_values(
        board,
        &columns,
        &mut AlphaBeta::with_table(TABLE_ENTRIES),
        board.shape().slots(),
        budget,
        Width::All,
    )
}

/// The counts that the evaluation weighs: the first player's, then the second's, negated. For tuning only.
#[doc(hidden)]
pub fn features(scene: &Scene) -> Vec<i32> {
    let terrain = Terrain::<Wide>::new(scene.0.board());
    let position = Position::<Wide, false>::new(scene.0.board(), &terrain);
    let first = scene.moves() % 2;
    [(first, 1), (1 - first, -1)]
        .into_iter()
        .flat_map(|(side, sign)| position.features(side).map(|count| sign * count as i32))
        .collect()
}

/// The best column within `depth` and `budget`, with its value; `None` if the game is over.
pub fn best_column(
    scene: &Scene,
    search: &mut AlphaBeta,
    depth: u32,
    budget: &mut Budget,
) -> Option<(Column, Value)> {
    let columns: Vec<_> = scene.0.open_columns().collect();
    (!columns.is_empty())
        .then(|| column_values(scene.0.board(), &columns, search, depth, budget, Width::BestOnly)[0])
}
