//! The attacker's last three moves, which are settled without tables or any order of moves.

use crate::bits::{Bits, Word};
use crate::children::Indices;
use crate::node::Node;
use crate::shape::Layout;

impl<W: Word> Layout<W> {
    /// Whether some move of `node` leaves the opponent no safe reply.
    #[inline(always)]
    pub(crate) fn wins_in_two<B: Bits<Word = W>>(&self, node: &Node<W>) -> bool {
        let mut moves = node.moves;
        while moves != W::ZERO {
            let cells = B::deal(&mut moves);
            if self.play(node, cells).moves.empty_lanes() & cells.used_lanes() != 0 {
                return true;
            }
        }
        false
    }

    /// The plies that the player to move needs to win, if they are five or fewer.
    #[inline(always)]
    pub(crate) fn wins_in_three<B: Bits<Word = W>>(&self, node: &Node<W>) -> Option<u32> {
        // Most moves are refuted by almost any reply, so one is tried against all of them side by side.
        let (mut moves, mut unrefuted, mut at) = (node.moves, 0, 0);
        while moves != W::ZERO {
            let cells = B::deal(&mut moves);
            let child = self.play(node, cells);
            if child.moves.empty_lanes() & cells.used_lanes() != 0 {
                return Some(3);
            }
            let empty = child.empty ^ (child.moves & cells.up(1)).or_if_empty(child.moves).lowest();
            let doubts = self.doubts(B::splat(node.mine) | cells, child.their_threats & empty, empty);
            unrefuted |= u64::from(doubts.used_lanes() & cells.used_lanes()) << at;
            at += B::LANES;
        }
        'moves: for index in Indices(unrefuted) {
            let child =
                self.play(node, (0..index).fold(node.moves, |rest, _| rest.without_lowest()).lowest());
            let mut replies = child.moves;
            while replies != W::ZERO {
                let reply = self.middle(replies);
                if !self.wins_in_two::<B>(&self.play(&child, reply)) {
                    continue 'moves;
                }
                replies = replies ^ reply;
            }
            return Some(5);
        }
        None
    }

    /// Empty only if the player to move, who has `tokens` and `threats`, cannot win in two moves.
    #[inline(always)]
    fn doubts<B: Bits<Word = W>>(&self, tokens: B, threats: B, empty: B) -> B {
        let anything = B::splat(W::ONE);
        if self.geometry.connect() != 4 {
            return anything;
        }
        let tactics = self.tactics(tokens, threats, empty);
        // The opponent must also be left a safe move: there are two, or one that has another above it.
        let safe = self.playable(empty).without(self.below(tactics.near | threats));
        let spare = safe.without_lowest() | safe.without(threats.down(2) | B::splat(self.top()));
        tactics.forks | (anything & spare.if_empty())
    }
}
