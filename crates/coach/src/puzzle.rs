//! Puzzles, mined from self-play and proven by exhaustive search.

use std::str::FromStr;

use jiff::civil::{Date, Weekday, date};
use parlour_catalog::AnyTable;
use parlour_core::Seat;
use parlour_core::text::excerpt;
use serde::Serialize;

use crate::advice::Line;
use crate::error::CoachError;
use crate::games::{self, COACHES, Coach};
use crate::grade::Grade;
use crate::task::{Attempt, Entry};

/// A position with a task. Its id names the same puzzle in every release.
///
/// ```
/// use parlour_coach::{Grade, Puzzle, Verdict};
///
/// let puzzle = Puzzle::get("chickapig", Grade::Easy, 1)?;
/// assert_eq!(puzzle.attempt(&puzzle.solution().actions)?.verdict, Verdict::Solved);
/// # Ok::<(), parlour_coach::CoachError>(())
/// ```
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Puzzle {
    /// Such as `four-easy-3`.
    pub id: String,
    /// The game's name in the catalog.
    pub game: &'static str,
    /// How hard it is.
    pub grade: Grade,
    /// Its place in its grade, from 1.
    pub number: usize,
    /// The seat that the solver plays.
    pub seat: Seat,
    /// The task, in plain words.
    pub prompt: String,
    #[serde(skip)]
    entry: Entry,
    #[serde(skip)]
    coach: &'static dyn Coach,
    #[serde(skip)]
    table: Box<dyn AnyTable>,
}

impl Puzzle {
    /// How many puzzles `game` has of `grade`.
    pub fn count(game: &str, grade: Grade) -> usize {
        games::of(game).map_or(0, |coach| Entry::all(coach.bank(), grade).count())
    }

    /// The puzzle with this `number`, from 1.
    pub fn get(game: &str, grade: Grade, number: usize) -> Result<Self, CoachError> {
        let coach = games::of(game)?;
        let entry = number.checked_sub(1).and_then(|index| Entry::all(coach.bank(), grade).nth(index));
        let entry = entry.ok_or_else(|| CoachError::NoSuchPuzzle {
            grade,
            number,
            count: Self::count(game, grade),
        })?;
        let (game, table) = (coach.game(), coach.attempt(entry, &[])?.table);
        let seat = table.to_move().seat().ok_or(CoachError::Over)?;
        let (id, prompt) = (format!("{game}-{grade}-{number}"), coach.prompt(entry));
        Ok(Self { id, game, grade, number, seat, prompt, entry, coach, table })
    }

    /// The puzzle with this id, in any letter case.
    pub fn from_id(id: &str) -> Result<Self, CoachError> {
        let bad_id = || CoachError::BadPuzzleId(excerpt(id));
        let mut parts = id.trim().rsplitn(3, '-');
        let number = parts.next().and_then(|number| number.parse().ok()).ok_or_else(bad_id)?;
        let (grade, game) = parts.next().zip(parts.next()).ok_or_else(bad_id)?;
        Self::get(game, grade.parse()?, number)
    }

    /// The puzzle of `day`: easy on Monday and Tuesday, hard at the weekend. With no `game`, they take turns.
    pub fn daily(game: Option<&str>, day: Date) -> Result<Self, CoachError> {
        const A_MONDAY: Date = date(2024, 1, 1);
        let days = day.duration_since(A_MONDAY).as_hours() / 24;
        let game = game.unwrap_or_else(|| COACHES[days.rem_euclid(COACHES.len() as i64) as usize].game());
        let (grade, days_a_week) = match day.weekday() {
            Weekday::Monday | Weekday::Tuesday => (Grade::Easy, 2),
            Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => (Grade::Medium, 3),
            Weekday::Saturday | Weekday::Sunday => (Grade::Hard, 2),
        };
        let index = days.div_euclid(7) * days_a_week + days.rem_euclid(7);
        Self::get(game, grade, index.rem_euclid(Self::count(game, grade).max(1) as i64) as usize + 1)
    }

    /// The position. Draw the view of [`Puzzle::seat`].
    pub fn table(&self) -> Box<dyn AnyTable> {
        self.table.clone()
    }

    /// Judges the solver's own actions so far; the opponent's replies are filled in. Any solution is accepted.
    pub fn attempt(&self, tried: &[String]) -> Result<Attempt, CoachError> {
        self.coach.attempt(self.entry, tried)
    }

    /// One solution, with the opponent's replies.
    pub fn solution(&self) -> Line {
        self.coach.solution(self.entry)
    }
}

impl std::fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.id)
    }
}

impl FromStr for Grade {
    type Err = CoachError;

    fn from_str(text: &str) -> Result<Self, CoachError> {
        let grade = Self::ALL.iter().copied().find(|grade| grade.name().eq_ignore_ascii_case(text.trim()));
        grade.ok_or_else(|| CoachError::NoSuchGrade(excerpt(text)))
    }
}
