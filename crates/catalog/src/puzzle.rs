//! Puzzles, mined from self-play and proven by exhaustive search.

use jiff::civil::{Date, Weekday, date};
use parlour_coach::{CoachError, Grade, Line, PuzzleLine};
use parlour_core::Seat;
use parlour_core::text::excerpt;
use serde::Serialize;

use crate::list::{game, games};
use crate::{AnyPuzzles, AnyTable, Attempt};

/// The catalog's name of each game that has puzzles.
pub(crate) fn games_with_puzzles() -> Vec<&'static str> {
    games().iter().filter(|game| game.puzzles().is_some()).map(|game| game.name()).collect()
}

/// The catalog's name for the game called `name`, and its puzzles.
pub(crate) fn puzzles_of(name: &str) -> Result<(&'static str, &'static dyn AnyPuzzles), CoachError> {
    let game = game(name)?;
    Ok((game.name(), game.puzzles().ok_or(CoachError::Unsupported)?))
}

/// A position with a task. Its id names the same puzzle in every release.
///
/// ```
/// use parlour_catalog::Puzzle;
/// use parlour_coach::{Grade, Verdict};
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
    line: PuzzleLine,
    #[serde(skip)]
    rules: &'static dyn AnyPuzzles,
    #[serde(skip)]
    table: Box<dyn AnyTable>,
}

impl Puzzle {
    /// How many puzzles `game` has of `grade`.
    pub fn count(game: &str, grade: Grade) -> usize {
        puzzles_of(game).map_or(0, |(_, rules)| PuzzleLine::all(rules.bank(), grade).count())
    }

    /// The puzzle with this `number`, from 1.
    pub fn get(game: &str, grade: Grade, number: usize) -> Result<Self, CoachError> {
        let (game, rules) = puzzles_of(game)?;
        let line = number.checked_sub(1).and_then(|index| PuzzleLine::all(rules.bank(), grade).nth(index));
        let line =
            line.ok_or_else(|| CoachError::NoSuchPuzzle { grade, number, count: Self::count(game, grade) })?;
        let Attempt { table, words: prompt, .. } = rules.attempt(line, &[])?;
        let seat = table.to_move().seat().ok_or(CoachError::Over)?;
        Ok(Self {
            id: format!("{game}-{grade}-{number}"),
            game,
            grade,
            number,
            seat,
            prompt,
            line,
            rules,
            table,
        })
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
        let games = games_with_puzzles();
        let game = game.unwrap_or_else(|| games[days.rem_euclid(games.len() as i64) as usize]);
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
        self.rules.attempt(self.line, tried)
    }

    /// One solution, with the opponent's replies.
    pub fn solution(&self) -> Line {
        self.rules.solution(self.line)
    }
}

impl std::fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.id)
    }
}
