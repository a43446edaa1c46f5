//! One player's results and puzzles, kept in a store.
//!
//! The store writes a result with the game's last action, so a resume or a crash cannot count one twice.

use parlour_catalog::Adaptive;
use parlour_store::{GameId, Store, StoreError};

use crate::error::CoachError;
use crate::grade::Grade;
use crate::progress::{Progress, PuzzleLog, PuzzleResult};
use crate::puzzle::Puzzle;
use crate::standings::{GameResult, Standing, Standings};

const MAX_KEY: usize = 128;

/// A person whose results and puzzles are remembered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Empty for the owner of the store.
    key: String,
}

fn puzzle_prefix(key: &str) -> String {
    format!("coach/puzzle/{key}/")
}

impl Player {
    /// The owner of the store, who has every game that nobody has claimed.
    pub fn local() -> Self {
        Self { key: String::new() }
    }

    /// One of several players who share a store, such as a browser.
    pub fn keyed(key: &str) -> Result<Self, CoachError> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        let is_valid = (1..=MAX_KEY).contains(&key.len()) && key.bytes().all(is_allowed);
        is_valid.then(|| Self { key: key.to_owned() }).ok_or(CoachError::BadKey)
    }

    /// Makes a stored game count for this player and no other.
    pub fn claim(&self, store: &mut Store, id: GameId) -> Result<(), CoachError> {
        Ok(store.count_for(id, Some(&self.key))?)
    }

    /// Makes a stored game count for nobody, as one that began from a position should.
    pub fn disown(store: &mut Store, id: GameId) -> Result<(), StoreError> {
        store.count_for(id, None)
    }

    /// The opponent to seat when this player asks for `name`: `adaptive` gets its strength, as `adaptive:42`.
    pub fn opponent(&self, store: &mut Store, game: &str, name: &str) -> Result<String, CoachError> {
        if Adaptive::named(name).is_none() {
            return Ok(name.to_owned());
        }
        self.standings(store)?.opponent(game, name)
    }

    /// The results against each level that has been played, in menu order.
    pub fn record(&self, store: &mut Store) -> Result<Vec<Standing>, CoachError> {
        Ok(self.standings(store)?.rows())
    }

    /// The player's results, with those of their other devices.
    pub fn standings(&self, store: &mut Store) -> Result<Standings, CoachError> {
        let keys = store.same_player(&self.key)?;
        let results = store.results(&keys)?;
        let kinds = results.kinds.iter().map(|kind| {
            let kind = kind.as_ref()?;
            Some(GameResult::ended(&kind.game, &kind.players, kind.seat, kind.winners)?.helped(kind.helped))
        });
        let (kinds, mut standings) = (kinds.collect::<Vec<_>>(), Standings::default());
        // Only what moves `adaptive` needs its order. The rest is counted by kind.
        let is_ordered = |kind: usize| kinds[kind].as_ref().is_some_and(GameResult::moves_adaptive);
        let (mut counts, mut ordered) = (vec![0; kinds.len()], Vec::new());
        for &(_, kind) in &results.order {
            if is_ordered(kind) { ordered.push(kind) } else { counts[kind] += 1 }
        }
        let runs = ordered.chunk_by(PartialEq::eq).map(|run| (run[0], run.len()));
        for (kind, games) in runs.chain(counts.into_iter().enumerate().filter(|&(_, games)| games > 0)) {
            if let Some(result) = &kinds[kind] {
                standings.add_many(result, games);
            }
        }
        Ok(standings)
    }

    /// Remembers an answer to `puzzle`. Once solved, it stays solved.
    pub fn note(&self, store: &mut Store, puzzle: &Puzzle, solved: bool) -> Result<(), CoachError> {
        let result = if solved { PuzzleResult::Solved } else { PuzzleResult::Tried };
        self.note_result(store, puzzle, result).map(drop)
    }

    /// Remembers what just happened at `puzzle`, and gives the result that now holds.
    pub fn note_result(
        &self,
        store: &mut Store,
        puzzle: &Puzzle,
        result: PuzzleResult,
    ) -> Result<PuzzleResult, CoachError> {
        let result = self.puzzle_log(store)?.note(puzzle, result);
        store.set_setting(&(puzzle_prefix(&self.key) + &puzzle.id), result.name())?;
        Ok(result)
    }

    /// Adds what the player did elsewhere. Puzzles that this release does not have are passed over.
    pub fn merge_puzzles(&self, store: &mut Store, other: &PuzzleLog) -> Result<(), CoachError> {
        let own = self.puzzle_log(store)?;
        let is_news = |&(id, result): &(&str, PuzzleResult)| {
            !own.rows().any(|kept| kept.0 == id && kept.1 >= result)
                && Puzzle::from_id(id).is_ok_and(|puzzle| puzzle.id == id)
        };
        for (id, result) in other.rows().filter(is_news) {
            store.set_setting(&(puzzle_prefix(&self.key) + id), result.name())?;
        }
        Ok(())
    }

    /// What came of each puzzle that the player has tried.
    pub fn puzzle_log(&self, store: &mut Store) -> Result<PuzzleLog, CoachError> {
        let mut rows = Vec::new();
        for key in store.same_player(&self.key)? {
            rows.extend(store.settings_under(&puzzle_prefix(&key))?);
        }
        Ok(PuzzleLog::from_rows(rows))
    }

    /// How far the player has come in each game and grade.
    pub fn progress(&self, store: &mut Store) -> Result<Vec<Progress>, CoachError> {
        Ok(self.puzzle_log(store)?.progress())
    }

    /// The next puzzle to try. With no `grade`, five solved open the grade above.
    pub fn next_puzzle(
        &self,
        store: &mut Store,
        game: &str,
        grade: Option<Grade>,
    ) -> Result<Puzzle, CoachError> {
        self.puzzle_log(store)?.next_puzzle(game, grade)
    }
}
