//! Numbers that tell positions apart.

use crate::bits::Word;
use crate::node::Node;
use crate::shape::Layout;

impl<W: Word> Layout<W> {
    /// The key of the main table, the book and checkpoints: the mover's tokens, and a bit on top of each
    /// column's pile. It always has the spare bits.
    #[inline(always)]
    pub(crate) fn key<K: Word>(&self, mine: W, empty: W) -> K {
        let occupied = self.board ^ empty;
        if !self.is_packed {
            return K::narrow((occupied.plus(self.bottom) | mine).into());
        }
        let (height, mut key) = (self.height() % 32, 0_u128);
        for column in (0..self.geometry.width() as u32).rev() {
            let cells = |board: W| board.down(column * height).low() % (1 << height);
            key = key << (height + 1) | u128::from(cells(occupied) + 1 + cells(mine));
        }
        K::narrow(key)
    }

    /// What playing `cell` adds to a key, where it becomes a token of the player who is not to move.
    #[inline(always)]
    pub(crate) fn key_step<K: Word>(&self, cell: W) -> K {
        let step = K::narrow(cell.into());
        if self.is_packed { step.up(cell.first() / self.height()) } else { step }
    }

    /// `key` with the columns in reverse order.
    #[inline(always)]
    pub(crate) fn mirror<K: Word>(&self, key: K) -> K {
        let stride = self.height() + 1;
        let (column, mut mirrored) = (K::ONE.up(stride).minus(K::ONE), K::ZERO);
        for nth in 0..self.geometry.width() as u32 {
            mirrored = mirrored.up(stride) | (key.down(stride * nth) & column);
        }
        mirrored
    }

    /// The leaf table's key for the position after `cell` is played, and its reply if there is only one.
    /// Forcing moves that are made in another order meet only after their replies.
    #[inline(always)]
    pub(crate) fn leaf_key<K: Word>(&self, node: &Node<W>, cell: W, replies: W) -> K {
        let is_forced = replies.without_lowest() == W::ZERO;
        let pick = |forced: W, free: W| std::hint::select_unpredictable(is_forced, forced, free);
        if self.is_packed {
            let (mine, empty) =
                (pick(node.mine | cell, self.theirs(node)), node.empty ^ cell ^ pick(replies, W::ZERO));
            return K::narrow(u128::from(empty.low()) << 64 | u128::from(mine.low()));
        }
        let forced = self.key::<W>(node.mine, node.empty).plus(cell).plus(replies);
        K::narrow(pick(forced, self.key(self.theirs(node), node.empty)).plus(cell).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Geometry;
    use crate::position::Position;
    use crate::shape::{Packed, Shape};

    /// Checkpoints hold keys, so a board must have the same ones however it is laid out.
    #[test]
    fn a_packed_board_has_the_keys_of_a_wide_one() {
        for (width, height) in [(10, 6), (9, 7), (8, 8), (16, 4), (4, 16)] {
            let mut position = Position::new(Geometry::new(width, height, 4).unwrap());
            let (wide, packed) = (position.layout(), Packed::new(position.geometry()).unwrap().layout());
            while let Some((column, child)) =
                position.children().min_by_key(|(_, child)| (child.is_won(), child.occupied.hash()))
            {
                let (empty, cell) = (wide.board ^ position.occupied, child.occupied ^ position.occupied);
                let unplayed: u128 = packed.key(packed.lay_out(child.mine), packed.lay_out(empty));
                let key = unplayed + packed.key_step::<u128>(packed.lay_out(cell));
                assert_eq!(key, wide.key(child.mine, empty ^ cell), "{position:?}, column {column}");
                position = child;
            }
            assert!(position.ply() > 30);
        }
    }
}
