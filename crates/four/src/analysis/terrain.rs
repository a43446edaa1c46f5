//! What never changes in a search.

use super::weights::Weights;
use crate::Slot;
use crate::bits::Bits;
use crate::board::Board;
use crate::options::Shape;

pub(crate) struct Terrain<B> {
    pub(super) shape: Shape,
    pub(super) weights: Weights,
    pub(super) slots: B,
    pub(super) bottom: B,
    /// Rows 1, 3, 5 and so on, which the first player gets if the second always answers in the same column.
    pub(super) odd_rows: B,
    /// The middle column, or the middle two.
    pub(super) centre: B,
    /// By bit, the number of possible lines through the slot.
    lines_through: Vec<i32>,
}

impl<B: Bits> Terrain<B> {
    pub(crate) fn new(board: &Board, weights: Weights) -> Self {
        let shape = board.shape();
        let slots_where = |keep: &dyn Fn(&Slot) -> bool| {
            board.slots().filter(keep).fold(B::EMPTY, |all, slot| all | B::bit(board.bit_of(slot)))
        };
        let mut lines_through = vec![0; shape.bits() as usize];
        for (column, row) in shape.lines().flatten() {
            lines_through[(column * shape.stride() + row) as usize] += 1;
        }
        Self {
            shape,
            weights,
            slots: slots_where(&|_| true),
            bottom: slots_where(&|slot| slot.row == 0),
            odd_rows: slots_where(&|slot| slot.row % 2 == 0),
            centre: slots_where(&|slot| (2 * slot.column.index() + 1).abs_diff(shape.width as usize) <= 1),
            lines_through,
        }
    }

    #[inline]
    pub(super) fn lines_through(&self, bit: u32) -> i32 {
        self.lines_through[bit as usize]
    }
}
