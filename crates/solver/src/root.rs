//! From yes-or-no searches to a score.

use std::ops::Range;
use std::sync::OnceLock;
use std::thread;

use crate::book::Book;
use crate::geometry::Geometry;
use crate::history::History;
use crate::kernel::Kernel;
use crate::limits::{Limits, Progress, SolveError};
use crate::memory::Tables;
use crate::node::Node;
use crate::position::Position;
use crate::search::{Search, SearchFn};
use crate::shape::{Layout, Narrow, Packed, Shape, Standard};
use crate::team::Team;

/// A search is worth starting threads for once it has taken this many nodes.
const SOLO_NODES: u64 = 4096;

/// The search for the score of one position.
pub(crate) struct Task<'a> {
    pub(crate) position: &'a Position,
    pub(crate) tables: &'a Tables,
    /// The threads that it may use, by the numbers of their leaf tables.
    pub(crate) threads: Range<usize>,
    pub(crate) book: &'a Book,
    pub(crate) limits: &'a Limits<'a>,
    /// The range that the score is known to lie in, and the nodes so far.
    pub(crate) progress: &'a mut Progress,
}

/// Where the searches start, and the kernel that runs them.
struct Root<S: Shape> {
    shape: S,
    entry: SearchFn<S>,
    node: Node<S::Word>,
    /// One for each thread that has searched so far. What was learned of another position would mislead.
    histories: Vec<History>,
}

impl Task<'_> {
    /// Narrows the range down to one score, with the search that suits the board.
    pub(crate) fn solve(self, kernel: Kernel) -> Result<i32, SolveError> {
        let geometry = self.position.geometry();
        if geometry == Geometry::STANDARD {
            return self.narrow(Standard, kernel.entry());
        }
        let layout = Layout::wide(geometry);
        // The same search, a little faster: not worth its bytes in a download.
        let specialises = geometry.connect() == 4 && !cfg!(target_family = "wasm");
        match (self.tables.hold_narrow_keys(), Packed::new(geometry)) {
            (true, _) if specialises => self.narrow(Narrow(layout.narrow()), kernel.entry()),
            (true, _) => self.narrow(layout.narrow(), kernel.entry()),
            (false, Some(packed)) => self.narrow(packed, kernel.entry()),
            (false, _) => self.narrow(layout, kernel.entry()),
        }
    }

    fn narrow<S: Shape>(mut self, shape: S, entry: SearchFn<S>) -> Result<i32, SolveError> {
        let geometry = self.position.geometry();
        let node = match shape.layout().root(self.position) {
            Ok(node) => node,
            Err(score) => return Ok(score.clamp(self.progress.lower, self.progress.upper)),
        };
        let known = self.book.look_up(self.position);
        self.at_least(known.lower().max(-geometry.win_at(node.ply + 3)));
        self.at_most(known.upper().min(geometry.win_at(node.ply + 2)));
        self.close_in(&mut Root { shape, entry, node, histories: Vec::new() })?;
        Ok(self.progress.lower)
    }

    /// Works outwards from 0, and by turns inwards from the earliest wins and losses.
    ///
    /// An early end is found far sooner from outside, where a wrong move is refuted within a few plies. But
    /// if the game is long, that work is wasted. So it gets a share of the nodes that halves with each step.
    fn close_in<S: Shape>(&mut self, root: &mut Root<S>) -> Result<(), SolveError> {
        let geometry = self.position.geometry();
        // The target that gets half as many nodes as those near 0. The wider the board, the more a deadline saves.
        let even_share = (48 - 4 * geometry.width() as i32).clamp(8, 17);
        // Enough for most quick wins, and little beside what a long game with so many empty cells costs.
        let head_start = 1 << ((geometry.cells() - self.position.ply()).clamp(24, 33) - 18);
        let (mut inwards, mut outwards) = (0_u64, 0_u64);
        while self.progress.lower < self.progress.upper {
            let Progress { lower, upper, nodes } = *self.progress;
            let far = match (lower, upper) {
                (1.., _) => upper,
                (_, ..0) => lower + 1,
                _ if upper + lower >= 0 => upper - 1,
                _ => lower + 2,
            };
            let near = 0.clamp(lower + 1, upper);
            let is_apart = lower < far && far <= upper && far != near && far.abs() > 2;
            // While the game may still be a draw, an early end is less likely.
            let doubt = if (lower..=upper).contains(&0) { 2 } else { 0 };
            let share = (outwards / 2) >> ((1 + even_share - far.abs()).max(0) + doubt);
            let allowed = share.saturating_add(head_start).saturating_sub(inwards);
            if is_apart && allowed > 0 {
                self.ask_together(root, far, allowed)?;
                inwards += self.progress.nodes - nodes;
            } else {
                self.ask_together(root, near, if is_apart { SOLO_NODES + outwards / 2 } else { u64::MAX })?;
                outwards += self.progress.nodes - nodes;
            }
        }
        Ok(())
    }

    /// As [`ask`](Self::ask), on all threads unless the answer comes quickly.
    fn ask_together<S: Shape>(
        &mut self,
        root: &mut Root<S>,
        target: i32,
        budget: u64,
    ) -> Result<(), SolveError> {
        let threads = self.threads.len();
        let alone = if threads == 1 { budget } else { budget.min(SOLO_NODES) };
        if !self.ask(root, target, 1, alone)? && alone < budget {
            self.ask(root, target, threads, (budget - alone).div_ceil(threads as u64))?;
        }
        Ok(())
    }

    fn at_least(&mut self, score: i32) {
        self.progress.lower = score.clamp(self.progress.lower, self.progress.upper);
    }

    fn at_most(&mut self, score: i32) {
        self.progress.upper = score.clamp(self.progress.lower, self.progress.upper);
    }

    /// Finds out whether the score is at least `target`; returns false if `budget` nodes were too few.
    fn ask<S: Shape>(
        &mut self,
        root: &mut Root<S>,
        target: i32,
        threads: usize,
        budget: u64,
    ) -> Result<bool, SolveError> {
        self.limits.check(self.progress.nodes)?;
        let team = Team::new(self.tables.main(), self.book, self.limits, *self.progress, threads);
        let answer = OnceLock::new();
        let Root { shape, entry, ref node, ref mut histories } = *root;
        histories.resize_with(threads.max(histories.len()), History::default);
        let work = |thread: usize, history: &mut History| {
            let leaves = self.tables.leaves(self.threads.start + thread);
            let mut search = Search::new(shape, &team, leaves, history, budget);
            // An answer from another thread can be evicted before it is used. Then this one starts again.
            while !team.is_dismissed() && search.nodes() < budget {
                if let Ok(score) = entry(&mut search, node, target) {
                    answer.get_or_init(|| score);
                    team.dismiss();
                }
            }
        };
        thread::scope(|scope| {
            let (own, others) = histories[..threads].split_at_mut(1);
            for (thread, history) in (1..).zip(others) {
                // If the system has no more threads to give, fewer will do.
                let _ = thread::Builder::new().spawn_scoped(scope, move || work(thread, history));
            }
            work(0, &mut own[0]);
        });
        let failure;
        (self.progress.nodes, failure) = team.finish();
        match answer.get() {
            Some(&score) if score >= target => self.at_least(score),
            Some(&score) => self.at_most(score),
            None => return failure.map_or(Ok(false), Err),
        }
        Ok(true)
    }
}
