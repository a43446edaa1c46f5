//! The network for the 7×6 board, which sees whole columns.

use super::rows::{Row, rows};
use crate::bits::{Bits, Word};
use crate::children::Children;
use crate::node::Node;
use crate::shape::{Shape, Standard, playable};

pub(crate) const CELLS: usize = 49;
/// A spare bit, which stands for "no such threat".
const NO_CELL: u64 = 1 << (CELLS - 1);

// The first row of each feature, which is then indexed by what the comment says.
/// Column, and the first player's key for it.
pub(crate) const COLUMNS: usize = 0;
/// Player, cell.
const THREATS: usize = COLUMNS + 7 * 128;
/// Mover, target.
const TARGETS: usize = THREATS + 2 * CELLS;
/// Mover, cell.
const MOVES: usize = TARGETS + 2 * 16;
/// Mover, cell.
const NEW_THREATS: usize = MOVES + 2 * CELLS;
/// Role, and a new threat's height over the pile, its row's parity and its neighbours in the column.
const OUTLOOKS: usize = NEW_THREATS + 2 * CELLS;
/// Role, number of safe replies, whether the move forces one, and whether it gives up a threat.
const REPLIES: usize = OUTLOOKS + 4 * 32;
/// Role, number of flaws in following up.
const FLAWS: usize = REPLIES + 4 * 32;
/// Mover, cell.
pub(crate) const OUTPUTS: usize = FLAWS + 4 * 16;
pub(crate) const ROWS: usize = OUTPUTS + 2 * CELLS;

pub(crate) static WEIGHTS: [Row; ROWS] = rows(include_bytes!("../../data/standard-network.bin"));

/// The indices of the `N` lowest cells, made up with [`NO_CELL`].
#[inline(always)]
fn first_cells<const N: usize>(mut cells: u64) -> [usize; N] {
    let mut indices = [0; N];
    for index in &mut indices {
        *index = (cells | NO_CELL).first() as usize;
        cells = cells.without_lowest();
    }
    indices
}

/// The rows for a node.
#[inline(always)]
pub(crate) fn node_features(node: &Node<u64>, target: i32) -> [usize; 14] {
    let layout = Standard.layout();
    let mover = node.ply as usize % 2;
    let key = layout.key(&Node { mine: if mover == 0 { node.mine } else { layout.theirs(node) }, ..*node });
    let mut features = [TARGETS + mover * 16 + (target.clamp(-7, 8) + 7) as usize; 14];
    for (column, feature) in features[..7].iter_mut().enumerate() {
        *feature = COLUMNS + column * 128 + (key >> (7 * column) & 127) as usize;
    }
    let (mine, theirs) = (first_cells::<3>(node.my_threats), first_cells::<3>(node.their_threats));
    for nth in 0..3 {
        features[7 + nth] = THREATS + mover * CELLS + mine[nth];
        features[10 + nth] = THREATS + (1 - mover) * CELLS + theirs[nth];
    }
    features
}

/// The rows for one of a node's moves, and its output row.
#[inline(always)]
pub(crate) fn move_features<S: Shape>(
    node: &Node<u64>,
    children: &Children<S>,
    index: usize,
    target: i32,
) -> ([usize; 6], usize) {
    let mover = node.ply as usize % 2;
    let role = 2 * mover + usize::from(target > 0);
    let (cell, threats) = (children.cells.get(index).low(), children.threats.get(index).low());
    let [played] = first_cells(cell);
    let new_threats = first_cells::<2>(threats & !node.my_threats);
    let forces = usize::from(threats & playable(node.empty ^ cell) != 0);
    let gives_up = usize::from(node.my_threats & cell << 1 != 0);
    let (next, useful) = (playable(node.empty ^ cell), threats & !(node.their_threats << 1));
    let fresh = useful & !node.my_threats;
    let outlook = usize::from(fresh & next << 1 != 0)
        + 2 * usize::from(fresh & next << 2 != 0)
        + 4 * usize::from(useful & useful << 1 != 0)
        + 8 * (useful.count_ones() as usize).min(3);
    let features = [
        MOVES + mover * CELLS + played,
        NEW_THREATS + mover * CELLS + new_threats[0],
        NEW_THREATS + mover * CELLS + new_threats[1],
        OUTLOOKS + role * 32 + outlook,
        REPLIES + role * 32 + children.replies.get(index).count() as usize % 8 * 4 + forces * 2 + gives_up,
        FLAWS + role * 16 + children.flaws.get(index).count().min(15) as usize,
    ];
    (features, OUTPUTS + mover * CELLS + played)
}
