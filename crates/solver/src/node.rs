//! A position as the search sees it, and the step from one to its children.

use crate::bits::{Bits, Word};
use crate::position::Position;
use crate::shape::Layout;

/// A position (or one in each lane) in which the player to move cannot win at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<B> {
    /// The tokens of the player to move.
    pub(crate) mine: B,
    pub(crate) empty: B,
    /// The empty cells that would complete a line for the player to move.
    pub(crate) my_threats: B,
    pub(crate) their_threats: B,
    /// The playable cells that do not let the opponent win at once.
    pub(crate) moves: B,
    /// The cell that was played last, if it is known.
    pub(crate) last: B,
    pub(crate) ply: u32,
}

impl<W: Word> Node<W> {
    /// The same node of a 64-bit board, in the type that says so.
    #[inline(always)]
    pub(crate) fn low(&self) -> Node<u64> {
        let [mine, empty, my_threats, their_threats, moves, last] =
            [self.mine, self.empty, self.my_threats, self.their_threats, self.moves, self.last].map(W::low);
        Node { mine, empty, my_threats, their_threats, moves, last, ply: self.ply }
    }
}

impl<W: Word> Layout<W> {
    /// The node of `position`, or its score if the game ends within two moves.
    pub(crate) fn root(&self, position: &Position) -> Result<Node<W>, i32> {
        let ply = position.ply() as u32;
        if position.is_won() {
            return Err(-self.geometry.win_at(ply - 1));
        }
        let (mine, occupied) = (self.lay_out(position.mine), self.lay_out(position.occupied));
        let empty = self.board.without(occupied);
        let (my_threats, their_threats) = (self.threats(mine, empty), self.threats(mine ^ occupied, empty));
        if my_threats & self.playable(empty) != W::ZERO {
            return Err(self.geometry.win_at(ply));
        }
        let moves = self.safe_moves(empty, their_threats);
        if moves == W::ZERO {
            return Err(-self.geometry.win_at(ply + 1));
        }
        Ok(Node { mine, empty, my_threats, their_threats, moves, last: W::ZERO, ply })
    }

    /// The nodes after `cells` are played, one in each lane.
    #[inline(always)]
    pub(crate) fn play<B: Bits<Word = W>>(&self, node: &Node<W>, cells: B) -> Node<B> {
        let empty = B::splat(node.empty) ^ cells;
        let their_threats = self.threats(B::splat(node.mine) | cells, empty);
        Node {
            mine: B::splat(self.theirs(node)),
            empty,
            my_threats: B::splat(node.their_threats) & empty,
            their_threats,
            moves: self.safe_moves(empty, their_threats),
            last: cells,
            ply: node.ply + 1,
        }
    }

    /// The tokens of the player who has just moved.
    #[inline(always)]
    pub(crate) fn theirs<B: Bits<Word = W>>(&self, node: &Node<B>) -> B {
        B::splat(self.board) ^ node.empty ^ node.mine
    }

    /// A playable threat must be blocked, two cannot be, and the cell under a threat must be left alone.
    #[inline(always)]
    pub(crate) fn safe_moves<B: Bits<Word = W>>(&self, empty: B, their_threats: B) -> B {
        let playable = self.playable(empty);
        let urgent = playable & their_threats;
        let candidates = (playable & urgent.if_empty()) | (urgent & urgent.without_lowest().if_empty());
        // On a packed board this also drops the top cell before a threat in the bottom row, but that is urgent.
        candidates.without(their_threats.down(1))
    }
}
