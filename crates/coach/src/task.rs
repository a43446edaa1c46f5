//! One puzzle of one game, and the judging of an attempt at it.

use std::ops::RangeInclusive;

use parlour_core::{Game, Options, PlayError, Table};
use serde::Serialize;

use crate::english::notation;
use crate::error::CoachError;
use crate::grade::Grade;
use crate::line::Line;

/// A game's kind of puzzle.
pub trait Puzzles<G: Game>: Sync {
    /// One puzzle a line, as `grade|actions before|solution`. Ids count lines, so only ever append.
    fn bank(&self) -> &'static str;

    /// The options that the bank's games were played with.
    fn options(&self) -> Options {
        Options::default()
    }

    /// The task, in plain words.
    fn prompt(&self, task: &Task<G>) -> String;

    /// Why the solution works.
    fn explain(&self, task: &Task<G>) -> String;

    /// Rules on the last of the legal actions `played`, among which are the earlier replies.
    fn rule(&self, task: &Task<G>, played: &[G::Action]) -> Ruling<G::Action>;

    /// How many actions may come before a new puzzle.
    fn plies(&self) -> RangeInclusive<usize>;

    /// A solution, if the turn that begins in `state` would make a new puzzle of this grade.
    fn find(&self, state: &G, grade: Grade) -> Option<Vec<G::Action>>;
}

/// The answer to the last action of an attempt.
pub struct Ruling<A> {
    /// How the attempt stands.
    pub verdict: Verdict,
    /// The opponent's answer, if it has one.
    pub reply: Option<A>,
    /// What to tell the solver.
    pub words: String,
}

impl<A> Ruling<A> {
    /// One with no reply.
    pub fn new(verdict: Verdict, words: String) -> Self {
        Self { verdict, reply: None, words }
    }
}

/// How an attempt stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The solver plays on.
    Continue,
    /// The task is done.
    Solved,
    /// The task can no longer be done.
    Wrong,
}

/// One line of a [bank](Puzzles::bank).
#[derive(Clone, Copy, Debug)]
pub struct PuzzleLine {
    before: &'static str,
    solution: &'static str,
}

impl PuzzleLine {
    /// Those of one grade, in order.
    pub fn all(bank: &'static str, grade: Grade) -> impl Iterator<Item = Self> {
        let fields =
            move |line: &'static str| line.strip_prefix(grade.name())?.strip_prefix('|')?.split_once('|');
        bank.lines().filter_map(fields).map(|(before, solution)| Self { before, solution })
    }
}

/// A position posed. The task, such as the points to reach, follows from the solution.
pub struct Task<G: Game> {
    rules: &'static dyn Puzzles<G>,
    table: Table<G>,
    /// One solution, with the opponent's replies.
    pub solution: Vec<G::Action>,
}

impl<G: Game> Task<G> {
    /// The puzzle on a line of the bank of these `rules`.
    ///
    /// # Panics
    /// If the line is not of this game.
    pub fn new(rules: &'static dyn Puzzles<G>, line: PuzzleLine) -> Self {
        let mut table = Table::<G>::new(&rules.options(), 0).expect("the options are valid");
        table.apply_all(line.before).expect("the tests replay every puzzle");
        let solution = line.solution.split(' ').filter_map(|word| table.state().parse(word).ok()).collect();
        Self { rules, table, solution }
    }

    /// The position.
    pub fn start(&self) -> &G {
        self.table.state()
    }

    /// The solution, and why it works.
    pub fn explained(&self) -> Line {
        Line { actions: notation(&self.solution), reason: self.rules.explain(self) }
    }

    /// Judges the solver's own actions so far, and gives the table after them and the opponent's replies.
    /// With none, the words are the task.
    pub fn attempt(&self, tried: &[String]) -> Result<(Ruling<G::Action>, Table<G>), CoachError> {
        let (mut table, mut played) = (self.table.clone(), Vec::new());
        let mut ruling = Ruling::new(Verdict::Continue, self.rules.prompt(self));
        for text in tried {
            if ruling.verdict != Verdict::Continue {
                return Err(CoachError::AttemptOver);
            }
            let action =
                table.state().parse(text.trim()).map_err(|refusal| PlayError::Refused(Box::new(refusal)))?;
            table.apply(text)?;
            played.push(action);
            ruling = self.rules.rule(self, &played);
            if let Some(reply) = ruling.reply {
                table.apply(&reply.to_string())?;
                played.push(reply);
            }
        }
        Ok((ruling, table))
    }
}
