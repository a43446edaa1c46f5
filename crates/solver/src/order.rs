//! Which move to try first.

use crate::bits::{Bits, Word};
use crate::children::{Children, Indices};
use crate::node::{Node, playable};
use crate::shape::Shape;

/// The children that are still to be searched, best first.
///
/// Each has a positive rank with its index in the low bits. Most nodes need only their first move, so the
/// next is picked when it is wanted, not by sorting.
pub(crate) struct Queue<S: Shape>(S::PerMove<u32>);

impl<S: Shape> Queue<S> {
    /// Ranks the children of `node` whose bits are set in `open`.
    #[inline(always)]
    pub(crate) fn new(
        shape: &S,
        node: &Node<S::Word>,
        children: &Children<S>,
        open: u64,
        target: i32,
    ) -> Self {
        let mut queue = Self(Default::default());
        let _ = target;
        for index in Indices(open) {
            queue.push(index, promise(shape, &children.node(shape, node, index), children.cells[index]));
        }
        queue
    }

    #[inline(always)]
    fn push(&mut self, index: usize, promise: i32) {
        self.0[index] = ((promise + (1 << 26)) as u32) << 4 | index as u32;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        let mut best = 0;
        for &rank in self.0.as_ref() {
            best = best.max(rank);
        }
        let index = best as usize % self.0.as_ref().len();
        self.0[index] = 0;
        (best != 0).then_some(index)
    }
}

/// A rule of thumb for any board: make threats, the lower the better, and else play near the middle.
#[inline(always)]
fn promise<S: Shape>(shape: &S, child: &Node<S::Word>, cell: S::Word) -> i32 {
    let layout = shape.layout();
    let playable = playable(child.empty);
    let threats = child.their_threats.without(child.my_threats.up(1));
    let column = cell.first() / (layout.height() + 1);
    let centrality = column.min(layout.geometry.width() as u32 - 1 - column);
    let promise = 30 * threats.count()
        + 60 * (threats & playable).count()
        + 120 * (threats & playable.up(1)).count()
        + 50 * (threats & playable.up(2)).count();
    (promise + 2 * centrality) as i32
}
