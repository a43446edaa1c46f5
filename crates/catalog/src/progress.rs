//! How far one person has come in the puzzles.

use std::collections::BTreeMap;

use parlour_coach::{CoachError, Grade, Verdict};
use serde::{Deserialize, Serialize};

use crate::puzzle::{Puzzle, games_with_puzzles, puzzles_of};
use crate::task::Attempt;

/// How many puzzles of a grade open the one above.
const TO_MOVE_UP: usize = 5;

/// What came of a puzzle. Of two that a person has on different devices, the greater holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PuzzleResult {
    /// A wrong answer was given. It can still be solved.
    Tried,
    /// Its solution was seen before it was solved, so it never will be.
    Revealed,
    /// It was solved without help.
    Solved,
}

impl PuzzleResult {
    /// The result of an attempt that has ended.
    pub fn of(verdict: Verdict) -> Self {
        if verdict == Verdict::Solved { Self::Solved } else { Self::Tried }
    }

    /// The word that is stored.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tried => "tried",
            Self::Revealed => "revealed",
            Self::Solved => "solved",
        }
    }

    /// Reads a [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        [Self::Tried, Self::Revealed, Self::Solved].into_iter().find(|result| result.name() == name)
    }

    /// What holds once this follows an `earlier` result. Only a wrong answer can be made good.
    #[must_use]
    pub fn after(self, earlier: Option<Self>) -> Self {
        earlier.filter(|&earlier| earlier != Self::Tried).unwrap_or(self)
    }
}

impl Attempt {
    /// Tells the solver if a right answer does not count, given the `result` that holds for the puzzle.
    pub fn qualify(&mut self, result: PuzzleResult) {
        if self.verdict == Verdict::Solved && result == PuzzleResult::Revealed {
            let deed = self.words.trim_end_matches("Solved!").trim_end();
            self.words = format!("{deed} It is not counted, since you had seen the solution.");
        }
    }
}

/// A player's puzzles of one game and grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "PuzzleProgress"))]
#[non_exhaustive]
pub struct Progress {
    /// The game's name in the catalog.
    pub game: &'static str,
    /// The grade.
    pub grade: Grade,
    /// How many puzzles there are.
    pub total: usize,
    /// The numbers of those solved.
    pub solved: Vec<usize>,
    /// The numbers of those tried and not solved.
    pub tried: Vec<usize>,
    /// Those among `tried` whose solution was seen.
    pub revealed: Vec<usize>,
    /// The first that is new, or else the first that can still be solved, or else 1.
    pub next: usize,
}

/// What came of each puzzle that one person has tried. In JSON: `{"four-easy-3": "solved"}`.
///
/// ```
/// use parlour_catalog::{Puzzle, PuzzleLog, PuzzleResult};
///
/// let (mut log, puzzle) = (PuzzleLog::default(), Puzzle::from_id("four-easy-1")?);
/// log.note(&puzzle, PuzzleResult::Revealed);
/// assert_eq!(log.note(&puzzle, PuzzleResult::Solved), PuzzleResult::Revealed);
/// assert_eq!(log.next_puzzle("four", None)?.id, "four-easy-2");
/// # Ok::<(), parlour_coach::CoachError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PuzzleLog(BTreeMap<String, PuzzleResult>);

impl PuzzleLog {
    /// Reads stored pairs of a puzzle's id and a [`PuzzleResult::name`]. An id that comes twice is merged.
    pub fn from_rows(rows: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut log = Self::default();
        for (id, result) in rows.into_iter().filter_map(|(id, name)| Some((id, PuzzleResult::named(&name)?)))
        {
            log.keep_greater(id, result);
        }
        log
    }

    /// Each puzzle's id and result.
    pub fn rows(&self) -> impl Iterator<Item = (&str, PuzzleResult)> {
        self.0.iter().map(|(id, &result)| (id.as_str(), result))
    }

    /// Remembers what just happened at `puzzle`, and gives the result that now holds.
    pub fn note(&mut self, puzzle: &Puzzle, result: PuzzleResult) -> PuzzleResult {
        let result = result.after(self.0.get(&puzzle.id).copied());
        self.0.insert(puzzle.id.clone(), result);
        result
    }

    /// Adds what the same person did elsewhere.
    pub fn merge(&mut self, other: &Self) {
        other.rows().for_each(|(id, result)| self.keep_greater(id.to_owned(), result));
    }

    fn keep_greater(&mut self, id: String, result: PuzzleResult) {
        self.0.entry(id).and_modify(|kept| *kept = result.max(*kept)).or_insert(result);
    }

    /// How far the person has come in each game and grade.
    pub fn progress(&self) -> Vec<Progress> {
        let grades = |game| Grade::ALL.iter().map(move |&grade| self.progress_in(game, grade));
        games_with_puzzles().into_iter().flat_map(grades).collect()
    }

    fn progress_in(&self, game: &'static str, grade: Grade) -> Progress {
        use PuzzleResult::{Revealed, Solved, Tried};
        let total = Puzzle::count(game, grade);
        let with = |results: &[Option<PuzzleResult>]| -> Vec<usize> {
            let result_of = |number| self.0.get(&format!("{game}-{grade}-{number}")).copied();
            (1..=total).filter(|&number| results.contains(&result_of(number))).collect()
        };
        Progress {
            game,
            grade,
            total,
            solved: with(&[Some(Solved)]),
            tried: with(&[Some(Tried), Some(Revealed)]),
            revealed: with(&[Some(Revealed)]),
            next: with(&[None]).into_iter().chain(with(&[Some(Tried)])).next().unwrap_or(1),
        }
    }

    /// The next puzzle to try. With no `grade`, five solved open the grade above.
    pub fn next_puzzle(&self, game: &str, grade: Option<Grade>) -> Result<Puzzle, CoachError> {
        let game = puzzles_of(game)?.0;
        let wanted = Grade::ALL.iter().filter(|&&each| grade.is_none_or(|grade| grade == each));
        let grades: Vec<_> = wanted.map(|&grade| self.progress_in(game, grade)).collect();
        let unfinished = grades.iter().filter(|set| set.solved.len() + set.revealed.len() < set.total);
        let due = unfinished.min_by_key(|set| set.solved.len() / TO_MOVE_UP).or(grades.last());
        due.map_or(Err(CoachError::Unsupported), |due| Puzzle::get(game, due.grade, due.next))
    }
}
