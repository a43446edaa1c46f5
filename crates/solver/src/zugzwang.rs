//! Bounds that need no search: what a player gets by always answering in the column just played.
//!
//! Call the player to move the leader, and the other the follower. A column ends at its top or at a threat
//! of the follower's, as the leader loses by playing right under one. Counting down from the end, the cells
//! pair up, and the follower gets the upper cell of each pair. A cell left over at the bottom is answered
//! with another such cell, so the plan works if there is an even number of them. If the leader has no line
//! even with all the other cells, the follower cannot lose, and with a line or a threat the follower wins.
//!
//! With an even number of empty cells this is Victor Allis's claimeven. With an odd number the follower
//! needs a threat on an odd row, which shifts the pairs of its column by one.

use crate::bits::{Bits, Word};
use crate::node::Node;
use crate::shape::Layout;

impl<W: Word> Layout<W> {
    /// What keeps the follower from being sure of `target`: empty if nothing does, and else mostly the
    /// starts of the leader's lines. The follower then also scores at least 0.
    #[inline(always)]
    pub(crate) fn follow_up_flaws<B: Bits<Word = W>>(&self, node: &Node<B>, target: i32) -> B {
        let (rows, ends) = self.follower_rows(node);
        let open = node.empty & self.under(ends);
        let claimed = (open & rows).without(self.playable(node.empty));
        let leader = node.mine | (open ^ claimed);
        let follower = self.theirs(node) | claimed;

        let [upwards, sideways @ ..] = self.directions();
        let mut flaws = (node.their_threats & self.playable(node.empty)) | self.line_starts(leader, upwards);
        let mut wins = ends;
        for direction in sideways {
            // A line straight above one of the follower's would be finished too late.
            let undercuts = self.line_starts(follower, direction);
            flaws = flaws | (self.line_starts(leader, direction) & self.under(undercuts));
            wins = wins | undercuts;
        }
        if target > 3 {
            // Counting up to so early a win takes long, and is seldom needed.
            wins = flaws.if_empty();
            if flaws.empty_lanes() != 0 {
                wins = wins & self.early_wins(node, follower, ends, 2 * (target as u32 - 1));
            }
        } else if target > 1 {
            wins = self.early_wins(node, follower, ends, 2 * (target as u32 - 1));
        }
        if target > 0 { flaws | (wins.if_empty() & B::splat(W::ONE)) } else { flaws }
    }

    /// The rows that fall to the follower in each column, and the threats at which columns end.
    #[inline(always)]
    fn follower_rows<B: Bits<Word = W>>(&self, node: &Node<B>) -> (B, B) {
        let rows = B::splat(self.even_rows);
        let ends = node.their_threats & rows;
        if (self.geometry.cells() as u32 - node.ply).is_multiple_of(2) {
            return (rows, ends);
        }
        let odd_threat = (node.their_threats & self.under(ends)).lowest();
        let its_top = B::splat(self.top()).without(self.under(odd_threat));
        let its_column = its_top.up(1).minus(its_top.down(self.height() - 1));
        let no_plan = odd_threat.if_empty();
        ((rows ^ its_column).without(no_plan), (ends | odd_threat).without(no_plan))
    }

    /// Not empty if the follower is sure to win with `to_spare` cells still empty.
    #[inline(always)]
    fn early_wins<B: Bits<Word = W>>(&self, node: &Node<B>, follower: B, ends: B, to_spare: u32) -> B {
        // The cells above the ends stay empty,
        let mut unused = B::splat(self.board).without(self.under(ends).up(1) | B::splat(self.bottom));
        for _ in 1..to_spare {
            unused = unused.without_lowest();
        }
        if to_spare >= self.height() {
            return unused;
        }
        // and so do those above the last cell of a line.
        let low_rows = B::splat(self.bottom.up(self.height() - to_spare).minus(self.bottom));
        unused | self.lines(follower.without(node.empty.without(low_rows)))
    }
}
