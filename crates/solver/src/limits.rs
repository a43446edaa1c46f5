//! When a solve gives up, and who hears how far it has come.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use web_time::Instant;

/// Why a solve gave no score. What it had learned stays in the solver's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The flag given to [`Limits::cancel`] was raised.
    #[error("the solve was cancelled")]
    Cancelled,
    /// The budget given to [`Limits::nodes`] ran out.
    #[error("the solve reached its node limit")]
    NodeLimit,
    /// The time given to [`Limits::deadline`] came.
    #[error("the solve ran out of time")]
    Deadline,
    /// The system refused the memory for the table, of this many bytes.
    #[error("the system refused {} MiB of memory for the solver's table", .0 >> 20)]
    OutOfMemory(usize),
    /// The function given to [`set_book_source`](crate::set_book_source) had no opening book to give.
    #[error("the opening book is needed, and could not be loaded")]
    NoBook,
}

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The nodes searched by this call so far.
    pub nodes: u64,
    /// The position being searched scores at least this.
    pub lower: i32,
    /// The position being searched scores at most this.
    pub upper: i32,
}

/// The conditions on one call to a [`Solver`](crate::Solver). They are checked every few hundred nodes,
/// which is well under a millisecond.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Limits<'a> {
    nodes: Option<u64>,
    deadline: Option<Instant>,
    cancel: Option<&'a AtomicBool>,
    /// A second flag, by which the solver calls its own threads back.
    recall: Option<&'a AtomicBool>,
    progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

impl<'a> Limits<'a> {
    /// Search until the answer is known.
    pub const NONE: Self = Self { nodes: None, deadline: None, cancel: None, recall: None, progress: None };

    /// Give up after about this many nodes. On one thread, the same calls always stop at the same point.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Give up at this time.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Give up when `flag` becomes true.
    pub fn cancel(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Call `report` about every million nodes, from any of the solver's threads.
    pub fn progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// What is left once `nodes` have been searched.
    pub(crate) fn after(self, nodes: u64) -> Self {
        Self { nodes: self.nodes.map(|limit| limit.saturating_sub(nodes)), ..self }
    }

    /// The limits for one of `threads` that each search alone, quietly, for at most `nodes` or until `recall`.
    pub(crate) fn for_one_of(self, threads: usize, nodes: u64, recall: &'a AtomicBool) -> Self {
        let nodes = self.nodes.map_or(nodes, |limit| nodes.min(limit / threads as u64));
        Self { nodes: Some(nodes), recall: Some(recall), progress: None, ..self }
    }

    /// Whether a call that has searched `nodes` may go on.
    pub(crate) fn check(&self, nodes: u64) -> Result<(), SolveError> {
        if self.cancel.into_iter().chain(self.recall).any(|flag| flag.load(Ordering::Relaxed)) {
            Err(SolveError::Cancelled)
        } else if self.nodes.is_some_and(|limit| nodes > limit) {
            Err(SolveError::NodeLimit)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(SolveError::Deadline)
        } else {
            Ok(())
        }
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(report) = self.progress {
            report(progress);
        }
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("nodes", &self.nodes)
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}
