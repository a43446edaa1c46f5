//! The puzzles of a game of any type.

use std::ops::RangeInclusive;

use parlour_coach::english::notation;
use parlour_coach::{CoachError, Grade, Line, PuzzleLine, Puzzles, Ruling, Task, Verdict};
use parlour_core::{Game, Options};
use serde::Serialize;

use crate::AnyTable;
use crate::sealed::Sealed;

/// The answer to the actions tried so far.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Attempt {
    /// How it stands.
    pub verdict: Verdict,
    /// The opponent's answer to the last action, if it has one.
    pub reply: Vec<String>,
    /// What to tell the solver.
    pub words: String,
    /// The position after the last action and the reply.
    #[serde(skip)]
    pub table: Box<dyn AnyTable>,
}

/// The [`Puzzles`] of a game of any type.
pub trait AnyPuzzles: Sealed + Sync {
    /// See [`Puzzles::bank`].
    fn bank(&self) -> &'static str;
    /// See [`Puzzles::options`].
    fn options(&self) -> Options;
    /// See [`Task::explained`].
    fn solution(&self, line: PuzzleLine) -> Line;
    /// See [`Task::attempt`].
    fn attempt(&self, line: PuzzleLine, tried: &[String]) -> Result<Attempt, CoachError>;
    /// See [`Puzzles::plies`].
    fn plies(&self) -> RangeInclusive<usize>;
    /// See [`Puzzles::find`].
    fn find(&self, table: &dyn AnyTable, grade: Grade) -> Option<Vec<String>>;
}

impl<G: Game> Sealed for &'static dyn Puzzles<G> {}

impl<G: Game> AnyPuzzles for &'static dyn Puzzles<G> {
    fn bank(&self) -> &'static str {
        (**self).bank()
    }

    fn options(&self) -> Options {
        (**self).options()
    }

    fn solution(&self, line: PuzzleLine) -> Line {
        Task::new(*self, line).explained()
    }

    fn attempt(&self, line: PuzzleLine, tried: &[String]) -> Result<Attempt, CoachError> {
        let (Ruling { verdict, reply, words }, table) = Task::new(*self, line).attempt(tried)?;
        Ok(Attempt { verdict, reply: notation(reply), words, table: Box::new(table) })
    }

    fn plies(&self) -> RangeInclusive<usize> {
        (**self).plies()
    }

    fn find(&self, table: &dyn AnyTable, grade: Grade) -> Option<Vec<String>> {
        (**self).find(table.typed()?.state(), grade).map(notation)
    }
}
