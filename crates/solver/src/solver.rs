//! The solver that users hold.

use std::ops::RangeInclusive;

use crate::book::{self, Book};
use crate::checkpoint::{self, CheckpointError};
use crate::columns::Columns;
use crate::geometry::Geometry;
use crate::kernel::Kernel;
use crate::limits::{Limits, Progress, SolveError};
use crate::memory::{MIN_BYTES, Tables};
use crate::position::Position;
use crate::record::INFINITY;
use crate::root::Task;

/// Finds exact scores. It keeps what it learns, so one solver answers related positions faster than many.
///
/// Making one costs nothing: its table is allocated by the first search.
pub struct Solver {
    threads: usize,
    memory: usize,
    /// A book to use in place of the standard one.
    pub(crate) book: Option<Book>,
    kernel: Kernel,
    pub(crate) tables: Option<Tables>,
    nodes: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with one thread, 64 MiB of memory, the opening book and the widest kernel.
    pub fn new() -> Self {
        Self { threads: 1, memory: 64 << 20, book: None, kernel: Kernel::default(), tables: None, nodes: 0 }
    }

    /// Searches on this many threads, from 1 to 256, but on no more than one for each 512 KiB of memory.
    /// WebAssembly has only one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, 256), tables: None, ..self }
    }

    /// Uses at most this many bytes for the table, but no fewer than 512 KiB.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes.max(MIN_BYTES), tables: None, ..self }
    }

    /// Uses the opening book for the 7×6 board, or does not.
    #[must_use]
    pub fn with_book(self, book: bool) -> Self {
        Self { book: (!book).then(|| Book::EMPTY.clone()), ..self }
    }

    /// Runs on `kernel` if the processor has it, else on the portable one.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The nodes searched by all calls so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Forgets what earlier calls have learned, and frees the table.
    pub fn clear(&mut self) {
        self.tables = None;
    }

    /// The costliest results that have been proved on `geometry`, as the contents of a file for
    /// [`resume`](Self::resume). This reads the whole table, so it takes a moment.
    pub fn checkpoint(&self, geometry: Geometry) -> Vec<u8> {
        checkpoint::write(geometry, self.tables.as_ref().filter(|tables| tables.geometry() == geometry))
    }

    /// Learns what a [`checkpoint`](Self::checkpoint) holds, so that a solve goes on about where it was
    /// stopped. The memory, threads and kernel may differ from those that made it, but must be set first.
    pub fn resume(&mut self, geometry: Geometry, checkpoint: &[u8]) -> Result<(), CheckpointError> {
        let entries = checkpoint::read(checkpoint, geometry)?;
        let tables = prepare(&mut self.tables, geometry, self.memory, self.threads)?;
        entries.for_each(|(key, record)| tables.put(key, record));
        Ok(())
    }

    /// The score of `position` for the player to move. A finished game has one too.
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Result<i32, SolveError> {
        self.solve_between(position, -INFINITY, INFINITY, limits)
    }

    /// 1 if the player to move wins, 0 for a draw and -1 for a loss.
    pub fn solve_weak(&mut self, position: &Position, limits: &Limits) -> Result<i32, SolveError> {
        self.solve_between(position, -1, 1, limits)
    }

    /// For each column, the score that the player to move gets by playing there; `None` if it cannot be played.
    pub fn solve_columns(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Vec<Option<i32>>, SolveError> {
        self.columns(position, INFINITY, limits)
    }

    /// As [`solve_columns`](Self::solve_columns), with the scores of [`solve_weak`](Self::solve_weak).
    pub fn solve_columns_weak(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Vec<Option<i32>>, SolveError> {
        self.columns(position, 1, limits)
    }

    /// The score of `position`, clamped to `low..=high`. The narrower the range, the quicker the answer.
    pub fn solve_between(
        &mut self,
        position: &Position,
        low: i32,
        high: i32,
        limits: &Limits,
    ) -> Result<i32, SolveError> {
        self.narrow(position, &mut (low..=high), limits)
    }

    /// As [`solve_between`](Self::solve_between), but if a limit stops it, `range` is left as narrow as has
    /// been proved. A later call can go on from there.
    pub fn narrow(
        &mut self,
        position: &Position,
        range: &mut RangeInclusive<i32>,
        limits: &Limits,
    ) -> Result<i32, SolveError> {
        let book = book_for(position, self.book.as_ref())?;
        let tables = prepare(&mut self.tables, position.geometry(), self.memory, self.threads)?;
        let (low, high) = (*range.start(), *range.end());
        let progress = &mut Progress { nodes: 0, lower: low, upper: high.max(low) };
        let score = Task { position, tables, threads: 0..tables.threads(), book, limits, progress }
            .solve(self.kernel);
        self.nodes += progress.nodes;
        *range = score.map_or(progress.lower..=progress.upper, |score| score..=score);
        score
    }

    /// The columns of a game that both sides play best, from `position` to its end. Of equal moves, it takes
    /// the one nearest the middle.
    pub fn best_line(&mut self, position: &Position, limits: &Limits) -> Result<Vec<usize>, SolveError> {
        let (start, width) = (self.nodes, position.geometry().width());
        let (mut line, mut position, mut score) = (Vec::new(), *position, self.solve(position, limits)?);
        while !position.is_over() {
            let mut moves: Vec<_> = position.children().collect();
            moves.sort_by_key(|(column, _)| (2 * column + 1).abs_diff(width));
            for (tried, &(column, child)) in (1..).zip(&moves) {
                // Some move keeps the score, so the last one needs no search.
                let left = limits.after(self.nodes - start);
                if tried == moves.len() || self.solve_between(&child, -score, 1 - score, &left)? == -score {
                    line.push(column);
                    (position, score) = (child, -score);
                    break;
                }
            }
        }
        Ok(line)
    }

    fn columns(
        &mut self,
        position: &Position,
        cap: i32,
        limits: &Limits,
    ) -> Result<Vec<Option<i32>>, SolveError> {
        let book = book_for(position, self.book.as_ref())?;
        let tables = prepare(&mut self.tables, position.geometry(), self.memory, self.threads)?;
        let mut columns = Columns::new(position, cap, tables, book, self.kernel);
        let scores = columns.solve(limits);
        self.nodes += columns.nodes();
        scores
    }
}

/// The standard book may have to be fetched, so it is asked for only when it can help.
fn book_for<'a>(position: &Position, own: Option<&'a Book>) -> Result<&'a Book, SolveError> {
    match own {
        _ if !Book::may_help(position) => Ok(Book::EMPTY),
        Some(book) => Ok(book),
        None => book::standard(),
    }
}

/// The tables in `slot`, made anew unless they are for `geometry`.
fn prepare(
    slot: &mut Option<Tables>,
    geometry: Geometry,
    memory: usize,
    threads: usize,
) -> Result<&Tables, SolveError> {
    let tables = match slot.take().filter(|tables| tables.geometry() == geometry) {
        Some(tables) => tables,
        None => Tables::new(geometry, memory, threads)?,
    };
    Ok(slot.insert(tables))
}
