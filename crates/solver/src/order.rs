//! Which move to try first: a network's guess, plus what the history has learned.

use crate::bits::{Bits, Word};
use crate::children::{Children, Indices};
use crate::history::History;
use crate::network::general::{self, Sight};
use crate::network::linear::{self, Places};
use crate::network::{Hidden, Inference, standard};
use crate::node::Node;
use crate::shape::Shape;

/// A promise is the logarithm of a move's odds, in these parts of 1.
const UNIT: i32 = 256;
/// A first move that succeeds still teaches something if it led the next by less than this.
const CLEAR_LEAD: i32 = 5 * UNIT;
/// What a move gains by succeeding after others have failed.
const SURPRISE: i32 = 80;
/// The bits of a rank below its promise.
const INDEX_BITS: u32 = 5;

/// The moves of one node, and what ranks them.
pub(crate) struct Choice<'a, S: Shape> {
    pub(crate) shape: S,
    pub(crate) node: &'a Node<S::Word>,
    pub(crate) children: &'a Children<S>,
    pub(crate) target: i32,
    /// None where the order matters too little to repay it.
    pub(crate) history: Option<&'a History>,
}

impl<S: Shape> Choice<'_, S> {
    /// Ranks the moves whose bits are set in `open`, by the best network that the board has.
    #[inline(always)]
    pub(crate) fn rank<B: Bits<Word = S::Word>, K: Inference>(&self, places: &Places, open: u64) -> Queue<S> {
        let Self { ref shape, node, children, target, .. } = *self;
        if open.without_lowest() == 0 || shape.layout().geometry.connect() != 4 {
            return self.rank_quickly(places, open);
        }
        let (mut queue, sight) = (Queue::unranked(open), Sight::new::<B>(shape, node, target));
        let weights = if S::STANDARD { &standard::WEIGHTS[..] } else { &general::WEIGHTS[..] };
        let for_role = &weights[sight.first_row()..][..general::ROLE_ROWS];
        let mut shared = Hidden::ZERO.plus(for_role, sight.node_features());
        if S::STANDARD {
            shared = shared.plus(weights, standard::node_features(&node.low()));
        }
        for index in Indices(open) {
            let (cell, threats) = (children.cells.get(index), children.threats.get(index));
            let [own, mine, theirs] = sight.move_features(places, children, index);
            let hidden = shared.plus(for_role, own).plus(for_role, mine).plus(for_role, theirs);
            let output = if S::STANDARD {
                let (features, output) = standard::move_features(&node.low(), cell.low(), threats.low());
                hidden.plus(weights, features).output::<K>(&weights[output])
            } else {
                hidden.output::<K>(&weights[sight.output(cell)])
            };
            queue.rank(index, output / (Hidden::SCALE * Hidden::SCALE / UNIT) + self.learned(index));
        }
        queue
    }

    /// As [`rank`](Self::rank), by the linear network.
    #[inline(always)]
    pub(crate) fn rank_quickly(&self, places: &Places, open: u64) -> Queue<S> {
        let mut queue = Queue::unranked(open);
        if open.without_lowest() != 0 {
            let group = linear::group(&self.shape.layout(), self.node, self.target);
            for index in Indices(open) {
                let features = linear::features(&self.shape, places, self.node, self.children, index);
                queue
                    .rank(index, linear::sum(group, features) * (UNIT / linear::SCALE) + self.learned(index));
            }
        }
        queue
    }

    #[inline(always)]
    fn learned(&self, index: usize) -> i32 {
        match self.history {
            Some(history) => history.of(&self.shape, self.node, self.children, index).sum(),
            None => 0,
        }
    }

    /// Learns that the move at `index` reached the target, after those in `failed` did not.
    #[inline(always)]
    pub(crate) fn learn(&self, queue: &Queue<S>, index: usize, failed: u64) {
        let (Some(history), true) = (self.history, queue.is_ranked()) else { return };
        let (gain, rivals) = if failed == 0 {
            let second = queue.highest();
            let lead = ((queue.first - second) >> INDEX_BITS) as i32;
            ((CLEAR_LEAD - lead) / 32, 1 << (second as usize % S::MOVES))
        } else {
            (SURPRISE, failed)
        };
        if gain > 0 {
            history.of(&self.shape, self.node, self.children, index).shift(gain);
            for rival in Indices(rivals) {
                history.of(&self.shape, self.node, self.children, rival).shift(-gain / rivals.count() as i32);
            }
        }
    }
}

/// The moves that are still to be searched: best first if they are ranked, and else from the left.
///
/// A rank is positive, with the move's index in the low bits. Most nodes need only their first move, so the
/// next is picked when it is wanted, not by sorting.
pub(crate) struct Queue<S: Shape> {
    open: u64,
    ranks: S::PerMove,
    /// The highest rank, even once it is taken.
    first: u32,
    is_begun: bool,
}

impl<S: Shape> Queue<S> {
    /// The moves whose bits are set in `open`.
    #[inline(always)]
    pub(crate) fn unranked(open: u64) -> Self {
        Self { open, ranks: Default::default(), first: 0, is_begun: false }
    }

    #[inline(always)]
    fn rank(&mut self, index: usize, promise: i32) {
        let rank = ((promise as u32) << INDEX_BITS ^ 1 << 31) | index as u32;
        self.ranks[index % S::MOVES] = rank;
        self.first = self.first.max(rank);
    }

    #[inline(always)]
    fn is_ranked(&self) -> bool {
        self.first != 0
    }

    #[inline(always)]
    fn highest(&self) -> u32 {
        let mut highest = 0;
        for &rank in self.ranks.as_ref() {
            highest = highest.max(rank);
        }
        highest
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        if self.open == 0 {
            return None;
        }
        let index = match (self.is_ranked(), std::mem::replace(&mut self.is_begun, true)) {
            (false, _) => self.open.first(),
            (true, false) => self.first,
            (true, true) => self.highest(),
        } as usize
            % S::MOVES;
        self.ranks[index] = 0;
        self.open ^= 1 << index;
        Some(index)
    }
}
