//! One puzzle of one game, and the judging of an attempt at it.

use parlour_catalog::AnyTable;
use parlour_core::{Game, Options, PlayError, Table};
use serde::Serialize;

use crate::advice::notation;
use crate::error::CoachError;
use crate::grade::Grade;
use crate::tutor::play_words;

/// A game's kind of puzzle.
pub(crate) trait PuzzleRules: Game {
    /// One puzzle a line, as `grade|actions before|solution`. Ids count lines, so only ever append.
    const BANK: &'static str;

    fn prompt(task: &Task<Self>) -> String;

    fn explain(task: &Task<Self>) -> String;

    /// Rules on the last of the legal actions `played`, among which are the earlier replies.
    fn rule(task: &Task<Self>, played: &[Self::Action]) -> Ruling<Self::Action>;
}

pub(crate) struct Ruling<A> {
    pub(crate) verdict: Verdict,
    pub(crate) reply: Option<A>,
    pub(crate) words: String,
}

impl<A> Ruling<A> {
    pub(crate) fn new(verdict: Verdict, words: String) -> Self {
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

/// One line of a bank.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    before: &'static str,
    solution: &'static str,
}

impl Entry {
    pub(crate) fn all(bank: &'static str, grade: Grade) -> impl Iterator<Item = Self> {
        let fields =
            move |line: &'static str| line.strip_prefix(grade.name())?.strip_prefix('|')?.split_once('|');
        bank.lines().filter_map(fields).map(|(before, solution)| Self { before, solution })
    }
}

/// A position posed. The task, such as the points to reach, follows from the solution.
pub(crate) struct Task<G: Game> {
    pub(crate) table: Table<G>,
    pub(crate) solution: Vec<G::Action>,
}

impl<G: PuzzleRules> Task<G> {
    pub(crate) fn new(entry: Entry) -> Self {
        let mut table = Table::<G>::new(&Options::default(), 0).expect("the default options are valid");
        table.apply_all(entry.before).expect("the tests replay every puzzle");
        let solution = play_words(&mut table.state().clone(), entry.solution.split(' '));
        Self { table, solution }
    }

    pub(crate) fn start(&self) -> &G {
        self.table.state()
    }

    pub(crate) fn attempt(&self, tried: &[String]) -> Result<Attempt, CoachError> {
        let (mut table, mut played) = (self.table.clone(), Vec::new());
        let mut ruling = Ruling::new(Verdict::Continue, G::prompt(self));
        for text in tried {
            if ruling.verdict != Verdict::Continue {
                return Err(CoachError::AttemptOver);
            }
            let action =
                table.state().parse(text.trim()).map_err(|refusal| PlayError::Refused(Box::new(refusal)))?;
            table.apply(text)?;
            played.push(action);
            ruling = G::rule(self, &played);
            if let Some(reply) = ruling.reply {
                table.apply(&reply.to_string())?;
                played.push(reply);
            }
        }
        let Ruling { verdict, reply, words } = ruling;
        Ok(Attempt { verdict, reply: notation(reply.as_slice()), words, table: Box::new(table) })
    }
}
