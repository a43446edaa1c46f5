//! The search, which answers one question: does the player to move score at least `target`?
//!
//! An answer of `target` or more is a lower bound on the score, and a smaller one is an upper bound.

use std::ops::ControlFlow;

use crate::bits::{Bits, Word};
use crate::children::{Children, Indices};
use crate::geometry::MAX_WIDTH;
use crate::history::History;
use crate::leaves::{Bound, LeafTable};
use crate::network::Inference;
use crate::network::linear::Places;
use crate::node::Node;
use crate::order::{Choice, Queue};
use crate::record::Record;
use crate::shape::Shape;
use crate::team::{Question, Team};

/// The nodes between two looks at the limits and at the other threads.
const POLL_INTERVAL: u64 = 256;
/// From this depth a subtree is likely to repay the history,
const HISTORY_DEPTH: i32 = 8;
/// from this one a trip to main memory and a network with hidden units,
const TRUNK_DEPTH: i32 = 20;
/// and from this one the cost of sharing it between threads.
const SHARED_DEPTH: i32 = 26;
/// However wide the board, a subtree is small if its horizon is nearer than this.
const TRUNK_HORIZON: i32 = 12;
/// Nearer than this to the horizon, moves that are all expected to fail are not worth ranking.
const RANKED_HORIZON: i32 = 8;
/// Mirror images of one another turn up only while the board is nearly empty.
const MIRROR_PLIES: u32 = 16;

/// The search was abandoned: a limit was reached, or another thread found the answer.
#[derive(Debug)]
pub(crate) struct Interrupted;

pub(crate) type SearchResult = Result<i32, Interrupted>;

/// A kernel's [`Recurse::recurse`].
pub(crate) type SearchFn<S> = fn(&mut Search<S>, &Node<<S as Shape>::Word>, i32) -> SearchResult;

/// The one call in the search that is not inlined. Each kernel has its own, with its own target features,
/// and the whole of [`Search::visit`] is compiled into it.
pub(crate) trait Recurse<S: Shape>: Inference {
    fn recurse(search: &mut Search<S>, node: &Node<S::Word>, target: i32) -> SearchResult;
}

/// One thread's search.
pub(crate) struct Search<'a, S: Shape> {
    shape: S,
    team: &'a Team<'a>,
    leaves: LeafTable<'a>,
    history: &'a History,
    places: Places,
    /// The questions on the way to the current node that other threads may be working on too.
    path: Vec<Question<S::Key>>,
    nodes: u64,
    /// The nodes that the team has been told of.
    counted: u64,
    next_poll: u64,
    budget: u64,
    /// Whether the next node follows the move that its parent most expects to reach the target.
    should_fail: bool,
}

impl<'a, S: Shape> Search<'a, S> {
    /// A search that is interrupted after `budget` nodes.
    pub(crate) fn new(
        shape: S,
        team: &'a Team<'a>,
        leaves: LeafTable<'a>,
        history: &'a History,
        budget: u64,
    ) -> Self {
        let next_poll = POLL_INTERVAL.min(budget);
        Self {
            shape,
            team,
            leaves,
            history,
            places: Places::new(&shape.layout()),
            path: Vec::new(),
            nodes: 0,
            counted: 0,
            next_poll,
            budget,
            should_fail: false,
        }
    }

    #[cfg(feature = "training")]
    pub(crate) fn shape(&self) -> S {
        self.shape
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub(crate) fn visit<B, K>(&mut self, node: &Node<S::Word>, target: i32) -> SearchResult
    where
        B: Bits<Word = S::Word>,
        K: Recurse<S>,
    {
        self.nodes += 1;
        let should_fail = std::mem::take(&mut self.should_fail);
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        let layout = self.shape.layout();
        if layout.horizon(node.ply, target) <= 5 {
            let win_in = |plies: u32| layout.geometry.win_at(node.ply + plies - 1);
            if -win_in(4) >= target {
                return Ok(-win_in(4));
            } else if win_in(5) < target {
                return Ok(win_in(if layout.wins_in_two::<B>(node) { 3 } else { 5 }));
            } else if target > 0 {
                self.nodes += u64::from(node.moves.count());
                return Ok(win_in(layout.wins_in_three::<B>(node).unwrap_or(7)));
            }
        }
        let mut children = Children::new();
        if let ControlFlow::Break(score) = children.expand::<B>(&self.shape, node, target) {
            return Ok(score);
        }
        let depth = layout.depth(node.ply, target);
        if depth >= TRUNK_DEPTH && layout.horizon(node.ply, target) >= TRUNK_HORIZON {
            self.search_trunk::<B, K>(node, &children, target, depth >= SHARED_DEPTH)
        } else {
            self.search_twig::<K>(node, &children, target, should_fail, depth)
        }
    }

    /// Searches a node whose subtree is likely to be too small to repay a trip to main memory. The answer is
    /// just `target` or one less.
    #[inline(always)]
    fn search_twig<K: Recurse<S>>(
        &mut self,
        node: &Node<S::Word>,
        children: &Children<S>,
        target: i32,
        should_fail: bool,
        depth: i32,
    ) -> SearchResult {
        let (layout, bound) = (self.shape.layout(), Bound::new(node.ply, target));
        let (mut open, mut is_reached) = (0_u64, false);
        for index in (0..children.count).rev() {
            let known = self.leaves.get(layout.leaf_key::<S::Key>(
                node,
                children.cells.get(index),
                children.replies.get(index),
            ));
            is_reached |= known.implies(bound);
            open = 2 * open + u64::from(!known.implies(bound.opposite()));
        }
        if is_reached || open == 0 {
            return Ok(target - i32::from(!is_reached));
        }
        let history = (depth >= HISTORY_DEPTH).then_some(self.history);
        let choice = Choice { shape: self.shape, node, children, target, history };
        let mut queue = if should_fail && layout.horizon(node.ply, target) < RANKED_HORIZON {
            Queue::unranked(open)
        } else {
            choice.rank_quickly(&self.places, open)
        };
        let mut failed = 0;
        while let Some(index) = queue.pop() {
            let child = children.node(&self.shape, node, index);
            let is_reached = self.reaches::<K>(&child, target, !should_fail && failed == 0)?;
            let key = layout.leaf_key::<S::Key>(node, child.last, child.moves);
            self.leaves.put(key, if is_reached { bound } else { bound.opposite() });
            if is_reached {
                choice.learn(&queue, index, failed);
                return Ok(target);
            }
            failed |= 1 << index;
        }
        Ok(target - 1)
    }

    /// Whether the move to `child` reaches `target`, which it `should` if it is the best guess. A forced reply is made on the spot.
    #[inline(always)]
    fn reaches<K: Recurse<S>>(
        &mut self,
        child: &Node<S::Word>,
        target: i32,
        should: bool,
    ) -> Result<bool, Interrupted> {
        if child.moves.without_lowest() != S::Word::ZERO {
            self.should_fail = should;
            return Ok(-K::recurse(self, child, 1 - target)? >= target);
        }
        self.nodes += 1;
        let layout = self.shape.layout();
        let next = layout.play(child, child.moves);
        if next.moves == S::Word::ZERO {
            return Ok(-layout.geometry.win_at(child.ply + 2) >= target);
        } else if layout.follow_up_flaws(&next, 1 - target) == S::Word::ZERO {
            return Ok(false);
        }
        self.should_fail = !should;
        Ok(K::recurse(self, &next, target)? >= target)
    }

    /// Searches a node with the main table and the book. If it is `large`, threads share out its moves.
    #[inline(always)]
    fn search_trunk<B: Bits<Word = S::Word>, K: Recurse<S>>(
        &mut self,
        node: &Node<S::Word>,
        children: &Children<S>,
        target: i32,
        large: bool,
    ) -> SearchResult {
        let (layout, mut keys) = (self.shape.layout(), [S::Key::ZERO; MAX_WIDTH]);
        let unplayed: S::Key = layout.key(layout.theirs(node), node.empty);
        for (index, key) in keys[..children.count].iter_mut().enumerate() {
            *key = unplayed.plus(layout.key_step(children.cells.get(index)));
            if node.ply < MIRROR_PLIES {
                *key = layout.mirror(*key).min(*key);
            }
            self.team.table.prefetch(*key);
        }
        let mut tally = Tally::new(target);
        for (index, &key) in keys[..children.count].iter().enumerate() {
            tally.note(index, self.team.recall(key, node.ply + 1));
        }
        if tally.is_decided() {
            return Ok(tally.score());
        }
        let choice = Choice { shape: self.shape, node, children, target, history: Some(self.history) };
        let (mut queue, mut failed) = (choice.rank::<B, K>(&self.places, tally.open), 0);
        // All threads take the first move, as it usually decides the node. A later one that another thread
        // has begun is put off until there is nothing else to do.
        let shared = large && self.team.is_shared();
        let (mut first, mut put_off) = (true, Indices(0_u64));
        loop {
            let (index, may_wait) = match queue.pop() {
                Some(index) => (index, shared && !std::mem::take(&mut first)),
                None => match put_off.next() {
                    Some(index) => (index, false),
                    None => return Ok(tally.upper),
                },
            };
            let question = Question { key: keys[index], target: 1 - target };
            if may_wait && self.team.is_taken(question) {
                put_off.0 |= 1 << index;
                continue;
            }
            let child = children.node(&self.shape, node, index);
            let score = if shared {
                -self.answer_shared::<K>(&child, question)?
            } else {
                -self.answer::<K>(&child, question)?
            };
            if score >= target {
                choice.learn(&queue, index, failed);
                return Ok(score);
            }
            failed |= 1 << index;
            tally.upper = tally.upper.max(score);
        }
    }

    /// Searches `node` and stores the result in the main table.
    #[inline(always)]
    fn answer<K: Recurse<S>>(&mut self, node: &Node<S::Word>, question: Question<S::Key>) -> SearchResult {
        let before = self.nodes;
        let score = K::recurse(self, node, question.target)?;
        self.team.table.put(question.key, Record::searched(question.target, score, self.nodes - before));
        Ok(score)
    }

    /// As [`answer`](Self::answer), but takes another thread's answer if that comes first.
    fn answer_shared<K: Recurse<S>>(
        &mut self,
        node: &Node<S::Word>,
        question: Question<S::Key>,
    ) -> SearchResult {
        if let Some(score) = self.team.answer(question) {
            return Ok(score);
        }
        let _claim = self.team.take(question);
        self.path.push(question);
        let outcome = self.answer::<K>(node, question);
        self.path.pop();
        outcome.or_else(|interrupted| self.team.answer(question).ok_or(interrupted))
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Interrupted> {
        let go_on = self.team.check_in(self.nodes - self.counted);
        self.counted = self.nodes;
        if !go_on
            || self.nodes >= self.budget
            || self.path.iter().any(|&step| self.team.answer(step).is_some())
        {
            return Err(Interrupted);
        }
        self.next_poll = (self.nodes + POLL_INTERVAL).min(self.budget);
        Ok(())
    }
}

impl<S: Shape> Drop for Search<'_, S> {
    fn drop(&mut self) {
        self.team.count(self.nodes - self.counted);
    }
}

/// What the records of a node's children say about the node, gathered without a branch.
struct Tally {
    target: i32,
    /// The best score that some child guarantees.
    lower: i32,
    /// The best score that any child which is known to miss the target might give.
    upper: i32,
    /// A bit for each child that might reach the target.
    open: u64,
}

impl Tally {
    #[inline(always)]
    fn new(target: i32) -> Self {
        Self { target, lower: i32::MIN, upper: i32::MIN, open: 0 }
    }

    #[inline(always)]
    fn note(&mut self, index: usize, child: Record) {
        let open = -child.lower() >= self.target;
        self.open |= u64::from(open) << index;
        self.lower = self.lower.max(-child.upper());
        self.upper = self.upper.max(std::hint::select_unpredictable(open, i32::MIN, -child.lower()));
    }

    #[inline(always)]
    fn is_decided(&self) -> bool {
        self.lower >= self.target || self.open == 0
    }

    #[inline(always)]
    fn score(&self) -> i32 {
        if self.lower >= self.target { self.lower } else { self.upper }
    }
}
