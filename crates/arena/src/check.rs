//! A few games against `random`, to tell a bot's author in plain words what is wrong.

use std::fmt::{self, Display, Formatter};
use std::fs;
use std::path::Path;

use parlour_catalog::{OpponentSpec, Program, Protocol};
use parlour_core::text::excerpt;
use parlour_core::{Record, Seat, Stop};
use serde::Serialize;

use crate::context::RunContext;
use crate::learners::Learners;
use crate::summary::{Finish, GameSummary};
use crate::{ArenaError, Tournament};

const SHOWN_ACTIONS: usize = 12;
const SHOWN_ERROR_LINES: usize = 20;

/// What came of trying a program out. It serialises as `parlour check-bot --json`.
#[derive(Debug, Serialize)]
pub struct Checkup {
    ok: bool,
    games: Vec<CheckedGame>,
    problem: Option<Problem>,
    standard_error: Vec<String>,
}

#[derive(Debug, Serialize)]
struct CheckedGame {
    seat: Seat,
    result: Finish,
    longest_turn_ms: f64,
}

#[derive(Debug, Serialize)]
struct Problem {
    reason: String,
    /// What the program had to choose from.
    legal: Vec<String>,
    /// Whether its author wrote the lines of the bot protocol, and so may need reminding of them.
    #[serde(skip)]
    speaks_protocol: bool,
}

impl Checkup {
    /// Plays `tournament` in order until its first player shows a fault or `stop` is raised. That player's standard
    /// error is kept in the folder `logs`.
    pub fn of(tournament: &Tournament, logs: &Path, stop: &Stop) -> Result<Self, ArenaError> {
        tournament.find_programs()?;
        let (schedule, log) = (&tournament.schedule, tournament.log_of(0, logs));
        let _ = fs::remove_file(&log);
        let (mut games, mut problem) = (Vec::new(), None);
        let mut context = RunContext::new(Some(logs), stop);
        context.is_checkup = true;
        for fixture in (0..schedule.blocks()).flat_map(|block| schedule.fixtures(block)) {
            let mut seats = Seat::all(schedule.seats());
            let Some(seat) = seats.find(|seat| fixture.players[seat.index()] == 0) else { continue };
            let Some((summary, record)) = tournament.play(&fixture, &Learners::default(), &context)? else {
                break;
            };
            problem = Problem::of(&summary, record, seat);
            games.push(CheckedGame::of(&summary, seat));
            if problem.is_some() {
                break;
            }
        }
        // A bot that stayed alive writes the last of its log as it leaves.
        drop(context);
        let errors = fs::read_to_string(log).unwrap_or_default();
        let mut standard_error: Vec<_> =
            errors.lines().rev().take(SHOWN_ERROR_LINES).map(String::from).collect();
        standard_error.reverse();
        Ok(Self { ok: problem.is_none() && !stop.is_raised(), games, problem, standard_error })
    }

    /// Whether the program played every game to its end, with no fault.
    pub fn is_ok(&self) -> bool {
        self.ok
    }
}

impl CheckedGame {
    fn of(summary: &GameSummary, seat: Seat) -> Self {
        let result = summary.finish_of(seat);
        Self { seat, result, longest_turn_ms: summary.times[seat.index()].longest_us as f64 / 1e3 }
    }
}

impl Problem {
    fn of(summary: &GameSummary, mut record: Record, seat: Seat) -> Option<Self> {
        let opponent = OpponentSpec::of(&record.players[seat.index()])?;
        let speaks_protocol = opponent.program().map(Program::protocol) == Some(Protocol::JsonLines);
        if let Some(fault) = summary.fault_of(seat) {
            return Some(Self {
                reason: format!("at the end of the game, {fault}"),
                legal: Vec::new(),
                speaks_protocol,
            });
        }
        let reason = record.concession.take().filter(|forfeit| forfeit.seat == seat)?.reason;
        let legal = parlour_catalog::replay(&record).map(|table| table.view(Some(seat)).legal());
        Some(Self { reason, legal: legal.unwrap_or_default(), speaks_protocol })
    }
}

impl Display for Checkup {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (CheckedGame { seat, result, longest_turn_ms }, number) in self.games.iter().zip(1..) {
            write!(f, "Game {number}, in seat {seat}: {}", result.verb())?;
            if *longest_turn_ms > 0.0 {
                write!(f, " (longest turn {longest_turn_ms:.1} ms)")?;
            }
            writeln!(f)?;
        }
        if !self.standard_error.is_empty() {
            writeln!(f, "\nIts standard error ends:")?;
            self.standard_error.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        match &self.problem {
            Some(problem) => write!(f, "\n{problem}"),
            None if self.ok => writeln!(f, "\nThe bot works: every reply was legal and in time."),
            None => Ok(()),
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "The bot does not work: {}.", self.reason)?;
        let shown: Vec<_> = self.legal.iter().take(SHOWN_ACTIONS).map(|action| excerpt(action)).collect();
        let more = match self.legal.len() - shown.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        if !shown.is_empty() {
            writeln!(f, "It had to choose from: {}{more}", shown.join(" "))?;
        }
        if !self.speaks_protocol {
            return Ok(());
        }
        writeln!(
            f,
            "A bot answers each \"turn\" message, and no other, with one line: an action from view[\"legal\"]."
        )?;
        writeln!(f, "Anything else that it prints belongs on standard error.")
    }
}
