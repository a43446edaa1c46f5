//! Makes a book, a little at a time.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Book, Entry, MAGIC, MAX_SCORE, PLIES, key, position};
use crate::geometry::Geometry;
use crate::limits::{Limits, SolveError};
use crate::position::Position;
use crate::record::Record;
use crate::solver::Solver;

/// A book file stays under two million bytes.
const MAX_ENTRIES: usize = 249_999;
/// Results that took less work than this, a few thousand nodes, are not worth an entry.
const MIN_WORK: u32 = 9;

/// Why bytes are not a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// They do not start as a book does.
    #[error("this is not a Parlour opening book")]
    NotABook,
    /// An entry is cut short, out of order or impossible.
    #[error("the opening book is damaged")]
    Damaged,
}

/// How far a [`BookBuilder`] has come. Every position with fewer than `ply` tokens is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookProgress {
    /// The number of tokens in the positions that are being solved.
    pub ply: usize,
    /// How many of those are done.
    pub solved: usize,
    /// How many there are, counting mirror images once.
    pub total: usize,
}

/// Makes an opening book for the 7×6 board.
///
/// It solves all positions with one more token at a time, the most even ones first, as they cost the most.
/// The rest of the book is filled with the costliest bounds that those searches proved on the way. So a book
/// is useful wherever the work is stopped. Give the solver as much memory as you can: the searches overlap.
pub struct BookBuilder {
    solver: Solver,
    records: BTreeMap<u64, Record>,
    ply: usize,
    level: Vec<Position>,
    scores: Vec<i32>,
}

impl BookBuilder {
    /// Starts from nothing, not even the built-in book.
    pub fn new(solver: Solver) -> Self {
        let level = vec![Position::new(Geometry::STANDARD)];
        Self { solver: solver.with_book(false), records: BTreeMap::new(), ply: 0, level, scores: Vec::new() }
    }

    /// Goes on from what [`to_bytes`](Self::to_bytes) gave. The steps that were done then are quick.
    pub fn resume(solver: Solver, book: &[u8]) -> Result<Self, BookError> {
        let (entries, rest) = book.strip_prefix(&MAGIC).ok_or(BookError::NotABook)?.as_chunks();
        let is_possible = |entry: Entry| {
            let record = entry.record();
            position(entry.key()).is_some() && record.lower() <= record.upper() && record.upper() <= MAX_SCORE
        };
        let read = || entries.iter().map(|&bytes| Entry::read(bytes));
        if !rest.is_empty() || !read().is_sorted_by(|a, b| a.key() < b.key()) || !read().all(is_possible) {
            return Err(BookError::Damaged);
        }
        let mut builder = Self::new(solver);
        builder.records = read().map(|entry| (entry.key(), entry.record())).collect();
        builder.solver.book = Book(Cow::Owned(entries.to_vec()));
        Ok(builder)
    }

    /// How far the work has come.
    pub fn progress(&self) -> BookProgress {
        BookProgress { ply: self.ply, solved: self.scores.len(), total: self.level.len() }
    }

    /// Solves the next position.
    pub fn step(&mut self, limits: &Limits) -> Result<(), SolveError> {
        let position = self.level[self.scores.len()];
        let score = self.solver.solve(&position, limits)?;
        // The solver needs no help with a game that ends within two moves.
        if score.abs() < Geometry::STANDARD.win_at(self.ply as u32 + 2) {
            self.records.insert(key(&position), Record::between(score, score).with_work(Record::MAX_WORK));
        }
        self.scores.push(score);
        if self.scores.len() == self.level.len() {
            self.next_level();
        }
        Ok(())
    }

    fn next_level(&mut self) {
        let mut parents: Vec<_> = self.level.drain(..).zip(self.scores.drain(..)).collect();
        parents.sort_by_key(|&(_, score)| score.abs());
        let mut seen = std::collections::HashSet::new();
        let children = parents.iter().flat_map(|(parent, _)| parent.children().map(|(_, child)| child));
        self.level = children.filter(|child| !child.is_over() && seen.insert(key(child))).collect();
        self.ply += 1;
    }

    /// The book file as it stands. This reads the solver's whole table, so it takes a moment.
    pub fn to_bytes(&mut self) -> Vec<u8> {
        let tables = self.solver.tables.iter().filter(|tables| tables.geometry() == Geometry::STANDARD);
        for (key, record) in tables.flat_map(|tables| tables.main().costly_entries(MIN_WORK)) {
            if position(key).is_some_and(|position| position.ply() < PLIES as usize) {
                self.records.entry(key).and_modify(|known| *known = known.merge(record)).or_insert(record);
            }
        }
        if self.records.len() > MAX_ENTRIES {
            let mut records: Vec<_> = std::mem::take(&mut self.records).into_iter().collect();
            records.sort_by_cached_key(|&(key, record)| {
                (Reverse(record.work()), position(key).map(|at| at.ply()))
            });
            self.records.extend(records.into_iter().take(MAX_ENTRIES));
        }
        let entries = self.records.iter().map(|(&key, &record)| Entry::new(key, record).0.to_be_bytes());
        [MAGIC].into_iter().chain(entries).flatten().collect()
    }
}
