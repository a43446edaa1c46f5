//! Which move to try first.

use crate::bits::Word;
use crate::children::{Children, Indices};
use crate::network::general::{self, Sight};
use crate::network::{Hidden, Inference, standard};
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
        if open.is_power_of_two() || !general::suits(shape.layout().geometry) {
            return Self::by_rule_of_thumb(shape, node, children, open);
        }
        let mut queue = Self { ranks: Default::default(), first: 0 };
        if S::STANDARD {
            let (node, weights) = (node.low(), &standard::WEIGHTS);
            let shared = Hidden::ZERO.plus(weights, standard::node_features(&node, target));
            for index in Indices(open) {
                let (features, output) = standard::move_features(&node, children, index, target);
                queue.push(index, shared.plus(weights, features).output::<K>(&weights[output]));
            }
        } else {
            let (sight, weights) = (Sight::new(shape, node, target), &general::WEIGHTS);
            let shared = Hidden::ZERO.plus(weights, sight.node_features());
            for index in Indices(open) {
                let (features, output) = sight.move_features::<K>(children, index);
                queue.push(index, shared.plus(weights, features).output::<K>(&weights[output]));
            }
        }
        queue
    }

    /// As [`new`](Self::new), but quickly and less well.
    #[inline(always)]
    pub(crate) fn by_rule_of_thumb(
        shape: &S,
        node: &Node<S::Word>,
        children: &Children<S>,
        open: u64,
    ) -> Self {
        let mut queue = Self { ranks: Default::default(), first: 0 };
        if open.is_power_of_two() {
            queue.push(open.first() as usize, 0);
            return queue;
        }
        let layout = shape.layout();
        for index in Indices(open) {
            let column = children.cells.get(index).first() / (layout.height() + 1);
            let centrality = column.min(layout.geometry.width() as u32 - 1 - column);
            queue.push(index, (promise(&children.node(shape, node, index)) + 2 * centrality) as i32);
        }
        queue
    }

    #[inline(always)]
    fn push(&mut self, index: usize, promise: i32) {
        let rank = ((promise as u32) << 5 ^ 1 << 31) | 16 | index as u32;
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

/// What the threats of the player who has just moved are worth: the lower, the more.
#[inline(always)]
fn promise<W: Word>(child: &Node<W>) -> u32 {
    let (playable, threats) = (playable(child.empty), child.their_threats.without(child.my_threats.up(1)));
    30 * threats.count()
        + 60 * (threats & playable).count()
        + 120 * (threats & playable.up(1)).count()
        + 50 * (threats & playable.up(2)).count()
}
