//! Which move to try first.

use crate::bits::{Bits, Word};
use crate::children::{Children, Indices};
use crate::network::{Hidden, Inference, move_features, node_features};
use crate::node::Node;
use crate::shape::{Shape, playable};

/// The children that are still to be searched, best first.
///
/// Each has a positive rank with its index in the low bits. Most nodes need only their first move, so the
/// next is picked when it is wanted, not by sorting.
pub(crate) struct Queue<S: Shape> {
    ranks: S::PerMove,
    /// The highest rank until it is taken, then 0.
    first: u32,
}

impl<S: Shape> Queue<S> {
    /// Ranks the children of `node` whose bits are set in `open`.
    #[inline(always)]
    pub(crate) fn new<K: Inference>(
        shape: &S,
        node: &Node<S::Word>,
        children: &Children<S>,
        open: u64,
        target: i32,
    ) -> Self {
        let mut queue = Self { ranks: Default::default(), first: 0 };
        if open.is_power_of_two() {
            queue.push(open.first() as usize, 0);
        } else if S::STANDARD {
            let node = node.low();
            let shared = Hidden::ZERO.plus(node_features(&node, target));
            for index in Indices(open) {
                let (features, output) = move_features(&node, children, index, target);
                queue.push(index, shared.plus(features).output::<K>(output));
            }
        } else {
            for index in Indices(open) {
                queue.push(
                    index,
                    promise(shape, &children.node(shape, node, index), children.cells.get(index)),
                );
            }
        }
        queue
    }

    #[inline(always)]
    fn push(&mut self, index: usize, promise: i32) {
        let rank = (promise as u32 ^ 1 << 31) & !31 | 16 | index as u32;
        self.ranks[index] = rank;
        self.first = self.first.max(rank);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        let mut best = std::mem::take(&mut self.first);
        if best == 0 {
            for &rank in self.ranks.as_ref() {
                best = best.max(rank);
            }
        }
        let index = best as usize % S::MOVES;
        self.ranks[index] = 0;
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
    (promise + 2 * centrality) as i32 * 32
}
