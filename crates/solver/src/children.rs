//! All the moves from a node, made side by side.

use std::ops::ControlFlow;

use crate::bits::{Bits, Word};
use crate::node::Node;
use crate::shape::Shape;

/// A board for each move.
pub(crate) struct Boards<S: Shape>(S::Boards);

impl<S: Shape> Default for Boards<S> {
    #[inline(always)]
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<S: Shape> Boards<S> {
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> S::Word {
        S::Word::read(self.0.as_ref(), index % S::MOVES)
    }

    /// Sets as many boards as `boards` has lanes, from `index` on.
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, boards: impl Bits<Word = S::Word>) {
        boards.write(&mut self.0.as_mut()[index % S::MOVES..]);
    }
}

/// The children of a node, field by field, in the order of their columns.
pub(crate) struct Children<S: Shape> {
    pub(crate) count: usize,
    /// The cell that was played.
    pub(crate) cells: Boards<S>,
    /// The threats of the player who played it.
    pub(crate) threats: Boards<S>,
    /// The opponent's safe replies.
    pub(crate) replies: Boards<S>,
    /// What keeps following up from reaching the target.
    pub(crate) flaws: Boards<S>,
}

impl<S: Shape> Children<S> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let zeros = Boards::default;
        Self { count: 0, cells: zeros(), threats: zeros(), replies: zeros(), flaws: zeros() }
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
        for at in (0..S::MOVES).step_by(B::LANES) {
            let cells = B::deal(&mut moves);
            let child = layout.play(node, cells);
            let flaws = layout.follow_up_flaws(&child, target);
            let wins = child.moves.empty_lanes();
            let enough = (wins | flaws.empty_lanes()) & cells.used_lanes();
            if enough != 0 {
                // The first such move decides, so that all kernels search the same tree.
                let wins = wins >> enough.trailing_zeros() & 1 == 1;
                return ControlFlow::Break(if wins {
                    layout.geometry.win_at(node.ply + 2)
                } else {
                    target.max(0)
                });
            }
            self.cells.set(at, cells);
            self.threats.set(at, child.their_threats);
            self.replies.set(at, child.moves);
            self.flaws.set(at, flaws);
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
            empty: parent.empty ^ self.cells.get(index),
            my_threats: parent.their_threats.without(self.cells.get(index)),
            their_threats: self.threats.get(index),
            moves: self.replies.get(index),
            last: self.cells.get(index),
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
