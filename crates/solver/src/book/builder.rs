//! Makes a book, a little at a time.

use super::file::{Book, BookError, PLIES, key, position};
use crate::geometry::Geometry;
use crate::limits::{Limits, SolveError};
use crate::position::Position;
use crate::solver::Solver;

/// Results that took less work than this, a few thousand nodes, are not worth an entry.
const MIN_WORK: u32 = 9;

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
/// The book has room for every score up to ten tokens. The rest of it is filled with the costliest bounds that
/// the searches proved on the way. So a book is useful wherever the work is stopped. Give the solver as much
/// memory as you can: the searches overlap.
pub struct BookBuilder {
    solver: Solver,
    book: Book,
    ply: usize,
    level: Vec<Position>,
    scores: Vec<i32>,
}

impl BookBuilder {
    /// Starts from nothing, not even the built-in book.
    pub fn new(solver: Solver) -> Self {
        let level = vec![Position::new(Geometry::STANDARD)];
        Self { solver: solver.with_book(false), book: Book::EMPTY.clone(), ply: 0, level, scores: Vec::new() }
    }

    /// Goes on from what [`to_bytes`](Self::to_bytes) gave. The steps that were done then are quick.
    pub fn resume(solver: Solver, book: &[u8]) -> Result<Self, BookError> {
        let (book, mut builder) = (Book::read(book)?, Self::new(solver));
        builder.book = book.clone();
        builder.solver.book = Some(book);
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
            self.book.add_score(key(&position), score);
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
        let mut records = Vec::new();
        if let Some(tables) =
            self.solver.tables.as_ref().filter(|tables| tables.geometry() == Geometry::STANDARD)
        {
            tables.costly_entries(MIN_WORK, |key, record| {
                if position(key as u64).is_some_and(|position| position.ply() < PLIES as usize) {
                    records.push((key as u64, record));
                }
            });
        }
        self.book.add_records(records);
        self.book.to_bytes()
    }
}
