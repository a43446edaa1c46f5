//! The network for the 7×6 board. It sees what the general one does, and also whole columns and each cell.

use super::general::SHARED_ROWS;
use super::rows::{Row, rows};
use crate::bits::{Bits, Word};
use crate::node::Node;
use crate::shape::{Shape, Standard};

pub(crate) const CELLS: usize = 49;
/// A spare bit, which stands for "no such threat".
const NO_CELL: u64 = 1 << (CELLS - 1);

// The first row of each feature, which is then indexed by what the comment says.
/// Column, and the first player's key for it.
pub(crate) const COLUMNS: usize = SHARED_ROWS;
/// Player, cell.
const THREATS: usize = COLUMNS + 7 * 128;
/// Mover, cell.
const MOVES: usize = THREATS + 2 * CELLS;
/// Mover, cell.
const NEW_THREATS: usize = MOVES + 2 * CELLS;
/// Mover, cell.
pub(crate) const OUTPUTS: usize = NEW_THREATS + 2 * CELLS;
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
pub(crate) fn node_features(node: &Node<u64>) -> [usize; 13] {
    let layout = Standard.layout();
    let mover = node.ply as usize % 2;
    let key: u64 = layout.key(if mover == 0 { node.mine } else { layout.theirs(node) }, node.empty);
    let mut features = [0; 13];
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

/// The rows for the move to `cell`, after which the mover has `threats`, and its output row.
#[inline(always)]
pub(crate) fn move_features(node: &Node<u64>, cell: u64, threats: u64) -> ([usize; 3], usize) {
    let mover = node.ply as usize % 2 * CELLS;
    let ([played], [first, second]) = (first_cells(cell), first_cells(threats & !node.my_threats));
    (
        [MOVES + mover + played, NEW_THREATS + mover + first, NEW_THREATS + mover + second],
        OUTPUTS + mover + played,
    )
}
