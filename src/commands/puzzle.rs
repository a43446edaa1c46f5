//! `parlour puzzle`

use std::io::{ErrorKind, Write, stdin, stdout};

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use parlour_catalog::{AnyTable, Attempt, Puzzle, PuzzleResult};
use parlour_coach::{Grade, Line, Verdict};
use parlour_core::text::Lines;
use parlour_core::{Participant, Seat};
use parlour_sitting::Holder;
use parlour_store::Store;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::failure::{tell, usage};
use crate::flags::Shared;

/// Solve a puzzle: today's, or the next of one game
#[derive(clap::Args)]
pub(crate) struct Args {
    /// chickapig, qwirkle or four, or a puzzle's id such as four-easy-3 [default: the daily puzzle]
    #[arg(value_name = "GAME|ID")]
    which: Option<String>,
    /// easy, medium or hard [default: it rises as you solve them]
    #[arg(long, requires = "which", conflicts_with = "daily")]
    grade: Option<Grade>,
    /// The daily puzzle of today, or of DATE (--daily=2027-01-31)
    #[arg(long, value_name = "DATE", num_args = 0..=1, require_equals = true)]
    #[expect(clippy::option_option, reason = "this is how clap spells a flag with an optional value")]
    daily: Option<Option<Date>>,
    /// Judge these actions of yours, and leave
    #[arg(long = "try", value_name = "ACTIONS")]
    tried: Option<String>,
    /// Show a solution, and leave. The puzzle can then no longer count as solved
    #[arg(long, conflicts_with = "tried")]
    solution: bool,
}

impl Args {
    fn puzzle(&self, store: &mut Store) -> Result<Puzzle> {
        let day =
            self.daily.flatten().unwrap_or_else(|| TimeZone::system().to_datetime(Timestamp::now()).date());
        match self.which.as_deref() {
            Some(id) if id.trim_end().ends_with(|last: char| last.is_ascii_digit()) => {
                if self.grade.is_some() || self.daily.is_some() {
                    return Err(usage("an id names one puzzle, so it takes no --grade or --daily"));
                }
                Puzzle::from_id(id).map_err(usage)
            }
            Some(game) if self.daily.is_none() => {
                let game = parlour_catalog::game(game).map_err(usage)?;
                Ok(store.puzzle_log(&Holder::owner())?.next_puzzle(game.name(), self.grade)?)
            }
            game => Puzzle::daily(game, day).map_err(usage),
        }
    }
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let mut store = Store::open_default()?;
    let puzzle = args.puzzle(&mut store)?;
    if !shared.json && args.tried.is_none() && !args.solution && !shared.terminal().is_plain() {
        return Ok(shared.terminal().puzzle(puzzle)?);
    }
    let mut solving = Solving { puzzle, store, tried: Vec::new() };
    if shared.json {
        return solving.answer_in_json(args);
    }
    writeln!(stdout(), "Puzzle {}", solving.puzzle.id)?;
    solving.show(&*solving.puzzle.table(), &solving.puzzle.prompt)?;
    match &args.tried {
        Some(actions) => solving.attempt(actions).and_then(|attempt| solving.respond(&attempt)),
        None if args.solution => solving.reveal(),
        None => solving.converse(),
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    puzzle: &'a Puzzle,
    #[serde(skip_serializing_if = "Option::is_none")]
    attempt: Option<Attempt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Line>,
    view: Box<RawValue>,
}

/// One puzzle being tried.
struct Solving {
    puzzle: Puzzle,
    store: Store,
    /// The actions that stand so far.
    tried: Vec<String>,
}

impl Solving {
    /// Gives the result that now holds.
    fn note(&mut self, result: PuzzleResult) -> PuzzleResult {
        self.store.note_puzzle(&Holder::owner(), &self.puzzle, result).unwrap_or_else(|error| {
            tell(format_args!("warning: your progress was not saved: {error}"));
            result
        })
    }

    /// Goes on with `actions` up to a verdict. A wrong answer starts the puzzle again; an illegal one changes nothing.
    fn attempt(&mut self, actions: &str) -> Result<Attempt> {
        let (mut tried, mut attempt) = (self.tried.clone(), self.puzzle.attempt(&self.tried)?);
        for action in self.puzzle.table().split(actions) {
            tried.push(action.to_owned());
            attempt = self.puzzle.attempt(&tried)?;
            if attempt.verdict != Verdict::Continue {
                let result = self.note(PuzzleResult::of(attempt.verdict));
                attempt.qualify(result);
                tried.clear();
                break;
            }
        }
        self.tried = tried;
        Ok(attempt)
    }

    fn show(&self, table: &dyn AnyTable, words: &str) -> Result<()> {
        let name = |seat| Participant::person(if seat == self.puzzle.seat { "You" } else { "Opponent" });
        let players: Vec<_> = Seat::all(table.seats()).map(name).collect();
        let board =
            parlour_tui::position_text(self.puzzle.game, table.view(Some(self.puzzle.seat)), &players);
        Ok(writeln!(stdout(), "{}\n{words}", board.trim_end())?)
    }

    fn respond(&self, attempt: &Attempt) -> Result<()> {
        match attempt.verdict {
            Verdict::Wrong => Ok(writeln!(stdout(), "{}", attempt.words)?),
            _ => self.show(&*attempt.table, &attempt.words),
        }
    }

    fn reveal(&mut self) -> Result<()> {
        self.note(PuzzleResult::Revealed);
        let solution = self.puzzle.solution();
        Ok(writeln!(stdout(), "Solution: {}\n{}", solution.actions.join(" "), solution.reason)?)
    }

    fn converse(&mut self) -> Result<()> {
        let example = self.puzzle.table().view(Some(self.puzzle.seat)).legal().swap_remove(0);
        writeln!(stdout(), "Type a move, written like {example}, or: again, solution, quit.")?;
        for line in Lines::new(stdin().lock()) {
            let line = match line {
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    writeln!(stdout(), "Not allowed: {error}")?;
                    continue;
                }
                line => line?,
            };
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" => break,
                "solution" => return self.reveal(),
                "again" => self.start_again()?,
                actions => match self.attempt(actions) {
                    Ok(attempt) => {
                        self.respond(&attempt)?;
                        match attempt.verdict {
                            Verdict::Solved => break,
                            Verdict::Wrong => self.start_again()?,
                            _ => {}
                        }
                    }
                    Err(refusal) => writeln!(stdout(), "Not allowed: {refusal}")?,
                },
            }
        }
        Ok(())
    }

    fn start_again(&mut self) -> Result<()> {
        self.tried.clear();
        self.show(&*self.puzzle.table(), &format!("From the start. {}", self.puzzle.prompt))
    }

    fn answer_in_json(&mut self, args: &Args) -> Result<()> {
        let attempt = args.tried.as_ref().map(|actions| self.attempt(actions)).transpose()?;
        let solution = args.solution.then(|| {
            self.note(PuzzleResult::Revealed);
            self.puzzle.solution()
        });
        let table = attempt.as_ref().map_or_else(|| self.puzzle.table(), |attempt| attempt.table.clone());
        let view = table.view(Some(self.puzzle.seat)).to_json();
        let answer = Answer { puzzle: &self.puzzle, attempt, solution, view };
        Ok(writeln!(stdout(), "{}", serde_json::to_string(&answer)?)?)
    }
}
