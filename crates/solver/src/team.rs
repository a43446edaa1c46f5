//! What the threads of one solve share.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::bits::Word;
use crate::book::Book;
use crate::limits::{Limits, Progress, SolveError};
use crate::record::Record;
use crate::table::MainTable;

/// Does the position with this key score at least `target`?
#[derive(Clone, Copy)]
pub(crate) struct Question<W> {
    pub(crate) key: W,
    pub(crate) target: i32,
}

pub(crate) struct Team<'a> {
    pub(crate) table: MainTable<'a>,
    book: &'a Book,
    limits: &'a Limits<'a>,
    /// The bounds on the root's score, and the nodes, before this team set to work.
    start: Progress,
    nodes: AtomicU64,
    /// The hashes of positions that some thread is in. A collision can only put a move off for a while.
    taken: Vec<AtomicU64>,
    dismissed: AtomicBool,
    failure: OnceLock<SolveError>,
}

/// A thread's mark on a position, which is lifted when this is dropped.
pub(crate) struct Claim<'a>(Option<&'a AtomicU64>);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(0, Relaxed);
        }
    }
}

impl<'a> Team<'a> {
    pub(crate) fn new(
        table: MainTable<'a>,
        book: &'a Book,
        limits: &'a Limits<'a>,
        start: Progress,
        threads: usize,
    ) -> Self {
        let taken = (0..512 * (threads - 1)).map(|_| AtomicU64::new(0)).collect();
        let (nodes, dismissed) = (AtomicU64::new(start.nodes), AtomicBool::new(false));
        Self { table, book, limits, start, nodes, taken, dismissed, failure: OnceLock::new() }
    }

    /// Whether there is more than one thread.
    #[inline(always)]
    pub(crate) fn is_shared(&self) -> bool {
        !self.taken.is_empty()
    }

    /// What the table and the book know of a position.
    #[inline(always)]
    pub(crate) fn recall<W: Word>(&self, key: W, ply: u32) -> Record {
        let record = self.table.get(key);
        if self.book.covers(ply) { record.merge(self.book.get(key.low(), ply)) } else { record }
    }

    /// The answer to `question`, if a thread has found it.
    pub(crate) fn answer<W: Word>(&self, question: Question<W>) -> Option<i32> {
        self.table.get(question.key).settles(question.target)
    }

    fn slot<W: Word>(&self, question: Question<W>) -> (&AtomicU64, u64) {
        let hash = question.key.hash();
        (&self.taken[(((hash >> 32) * self.taken.len() as u64) >> 32) as usize], hash)
    }

    pub(crate) fn is_taken<W: Word>(&self, question: Question<W>) -> bool {
        let (slot, hash) = self.slot(question);
        slot.load(Relaxed) == hash
    }

    pub(crate) fn take<W: Word>(&self, question: Question<W>) -> Claim<'_> {
        let (slot, hash) = self.slot(question);
        Claim(slot.compare_exchange(0, hash, Relaxed, Relaxed).is_ok().then_some(slot))
    }

    /// Adds to the node count, and returns the new total.
    pub(crate) fn count(&self, nodes: u64) -> u64 {
        let before = self.nodes.fetch_add(nodes, Relaxed);
        let total = before + nodes;
        if before >> 20 != total >> 20 {
            self.limits.report(Progress { nodes: total, ..self.start });
        }
        total
    }

    /// Adds to the node count, and tells whether to go on.
    pub(crate) fn check_in(&self, nodes: u64) -> bool {
        if let Err(error) = self.limits.check(self.count(nodes)) {
            self.failure.get_or_init(|| error);
            self.dismiss();
        }
        !self.is_dismissed()
    }

    /// Tells all threads to stop.
    pub(crate) fn dismiss(&self) {
        self.dismissed.store(true, Relaxed);
    }

    pub(crate) fn is_dismissed(&self) -> bool {
        self.dismissed.load(Relaxed)
    }

    /// The node count, and the limit that stopped the team if one did.
    pub(crate) fn finish(self) -> (u64, Option<SolveError>) {
        (self.nodes.into_inner(), self.failure.into_inner())
    }
}
