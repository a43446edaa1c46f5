//! A score for every column.
//!
//! Threads that share a short search get in each other's way. So at first each takes columns of its own, and
//! only when one runs out do they finish the rest together.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::book::Book;
use crate::kernel::Kernel;
use crate::limits::{Limits, Progress, SolveError};
use crate::memory::Tables;
use crate::position::Position;
use crate::root::Task;

/// A search that outlasts this many nodes is long enough to share, and to report on.
const NODES_ALONE: u64 = 1 << 21;

/// One move, and the range that the score after it is known to lie in.
struct Column {
    index: usize,
    child: Position,
    range: Progress,
}

#[derive(Clone, Copy)]
struct Means<'a> {
    tables: &'a Tables,
    book: &'a Book,
    kernel: Kernel,
}

impl Means<'_> {
    /// Adds the nodes that it searches to `nodes`, which is what `limits` count.
    fn solve(
        self,
        column: &mut Column,
        threads: Range<usize>,
        limits: &Limits,
        nodes: &mut u64,
    ) -> Result<i32, SolveError> {
        let (Self { tables, book, kernel }, Column { child: position, range: progress, .. }) = (self, column);
        progress.nodes = *nodes;
        let score = Task { position, tables, threads, book, limits, progress }.solve(kernel);
        *nodes = progress.nodes;
        score
    }
}

pub(crate) struct Columns<'a> {
    means: Means<'a>,
    moves: Vec<Column>,
    nodes: u64,
}

impl<'a> Columns<'a> {
    /// Scores will be clamped to `-cap..=cap`.
    pub(crate) fn new(
        position: &Position,
        cap: i32,
        tables: &'a Tables,
        book: &'a Book,
        kernel: Kernel,
    ) -> Self {
        let range = Progress { nodes: 0, lower: -cap, upper: cap };
        let moves = position.children().map(|(index, child)| Column { index, child, range }).collect();
        Self { means: Means { tables, book, kernel }, moves, nodes: 0 }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn solve(&mut self, limits: &Limits) -> Result<Vec<Option<i32>>, SolveError> {
        let (tables, threads) = (self.means.tables, self.means.tables.threads());
        if (2..self.moves.len()).contains(&threads) {
            self.start_apart(threads, limits);
        }
        let mut scores = vec![None; tables.geometry().width()];
        for column in &mut self.moves {
            scores[column.index] = Some(-self.means.solve(column, 0..threads, limits, &mut self.nodes)?);
        }
        Ok(scores)
    }

    /// Narrows ranges until a thread has nothing left or meets a limit. A real limit is met again afterwards.
    fn start_apart(&mut self, threads: usize, limits: &Limits) {
        let (means, waiting, recall) =
            (self.means, Mutex::new(self.moves.iter_mut()), AtomicBool::new(false));
        let limits = limits.for_one_of(threads, NODES_ALONE, &recall);
        let work = |thread: usize| {
            let (mut nodes, next) = (0, || waiting.lock().ok()?.next());
            while let Some(column) = next() {
                if means.solve(column, thread..thread + 1, &limits, &mut nodes).is_err() {
                    break;
                }
            }
            recall.store(true, Ordering::Relaxed);
            nodes
        };
        self.nodes += thread::scope(|scope| {
            let spawn = |thread| thread::Builder::new().spawn_scoped(scope, move || work(thread)).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            work(0) + others.into_iter().map(|other| other.join().unwrap_or_default()).sum::<u64>()
        });
    }
}
