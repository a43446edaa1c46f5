//! What the `hard` level thinks of a position, for a coach on boards too large to solve.

use parlour_search::{AlphaBeta, Budget, Value};

use crate::opponents::position::{Width, column_values};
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
