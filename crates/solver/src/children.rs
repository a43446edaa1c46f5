//! All the moves from a node, made side by side.

use std::ops::ControlFlow;

use crate::bits::{Bits, Word};
use crate::node::Node;
use crate::shape::Shape;

/// The children of a node, field by field, in the order of their columns.
pub(crate) struct Children<S: Shape> {
    pub(crate) count: usize,
    /// The cell that was played.
    pub(crate) cells: S::PerMove<S::Word>,
    /// The threats of the player who played it.
    pub(crate) threats: S::PerMove<S::Word>,
    /// The opponent's safe replies.
    pub(crate) replies: S::PerMove<S::Word>,
    /// What keeps following up from reaching the target.
    pub(crate) flaws: S::PerMove<S::Word>,
    pub(crate) keys: S::PerMove<S::Word>,
}

impl<S: Shape> Children<S> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let zeros = Default::default();
        Self { count: 0, cells: zeros, threats: zeros, replies: zeros, flaws: zeros, keys: zeros }
    }

    /// Makes the moves of `node`, or breaks with a lower bound if one of them plainly reaches `target`.
    #[inline(always)]
    pub(crate) fn expand<B>(&mut self, shape: &S, node: &Node<S::Word>, target: i32) -> ControlFlow<i32>
    where
        B: Bits<Word = S::Word>,
    {
        let layout = shape.layout();
        self.count = node.moves.count() as usize;
        let mut moves = node.moves;
        for at in (0..self.cells.as_ref().len()).step_by(B::LANES) {
            let cells = B::deal(moves);
            let used = !cells.empty_lanes();
            let child = layout.play(node, cells);
            let flaws = layout.follow_up_flaws(&child, target);
            let wins = child.moves.empty_lanes();
            let enough = (wins | flaws.empty_lanes()) & used;
            if enough != 0 {
                // The first such move decides, so that all kernels search the same tree.
                let wins = wins >> enough.trailing_zeros() & 1 == 1;
                return ControlFlow::Break(if wins {
                    layout.geometry.win_at(node.ply + 2)
                } else {
                    target.max(0)
                });
            }
            cells.write(&mut self.cells.as_mut()[at..]);
            child.their_threats.write(&mut self.threats.as_mut()[at..]);
            child.moves.write(&mut self.replies.as_mut()[at..]);
            flaws.write(&mut self.flaws.as_mut()[at..]);
            layout.key(&child).write(&mut self.keys.as_mut()[at..]);
            for _ in 0..B::LANES {
                moves = moves.without_lowest();
            }
            if moves == S::Word::ZERO {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// The child at `index`, given its parent.
    #[inline(always)]
    pub(crate) fn node(&self, shape: &S, parent: &Node<S::Word>, index: usize) -> Node<S::Word> {
        Node {
            mine: shape.layout().theirs(parent),
            empty: parent.empty ^ self.cells[index],
            my_threats: parent.their_threats.without(self.cells[index]),
            their_threats: self.threats[index],
            moves: self.replies[index],
            ply: parent.ply + 1,
        }
    }
}

/// The indices of the set bits of a mask, from the lowest.
pub(crate) struct Indices<W>(pub(crate) W);

impl<W: Word> Iterator for Indices<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == W::ZERO {
            return None;
        }
        let index = self.0.first() as usize;
        self.0 = self.0.without_lowest();
        Some(index)
    }
}
