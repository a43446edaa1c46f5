//! One player's results and puzzles, kept in a store.
//!
//! Results are worked out from the stored games, so a takeback, a resume or a crash cannot count one twice.

use std::collections::HashMap;

use parlour_catalog::Adaptive;
use parlour_core::Seat;
use parlour_store::{GameId, Store, StoreError, Summary};

use crate::error::CoachError;
use crate::grade::Grade;
use crate::progress::{Progress, PuzzleLog, PuzzleResult};
use crate::puzzle::Puzzle;
use crate::standings::{GameResult, Standing, Standings};

const MAX_KEY: usize = 128;
/// Followed by a game's id, this setting holds the key of the player who claimed it.
const OWNER: &str = "coach/owner/";
const NOBODY: &str = "nobody";

/// A person whose results and puzzles are remembered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Empty for the owner of the store.
    key: String,
}

fn result_of(summary: &Summary) -> Option<GameResult> {
    let Summary { game, players, winners, .. } = summary;
    let seat = Seat::all(players.len()).find(|seat| players[seat.index()].opponent.is_none())?;
    GameResult::finished(game, players, seat, (*winners)?)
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
        Ok(store.set_setting(&format!("{OWNER}{id}"), &self.key)?)
    }

    /// Makes a stored game count for nobody, as one that began from a position should.
    pub fn disown(store: &mut Store, id: GameId) -> Result<(), StoreError> {
        store.set_setting(&format!("{OWNER}{id}"), NOBODY)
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

    fn standings(&self, store: &mut Store) -> Result<Standings, CoachError> {
        let owners: HashMap<_, _> = store.settings_under(OWNER)?.into_iter().collect();
        let is_mine =
            |game: &&Summary| owners.get(&game.id.to_string()).map_or("", String::as_str) == self.key;
        Ok(store.games(usize::MAX)?.iter().rev().filter(is_mine).filter_map(result_of).collect())
    }

    fn puzzle_prefix(&self) -> String {
        format!("coach/puzzle/{}/", self.key)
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
        let key = self.puzzle_prefix() + &puzzle.id;
        let result = result.after(store.setting(&key)?.as_deref().and_then(PuzzleResult::named));
        store.set_setting(&key, result.name())?;
        Ok(result)
    }

    /// What came of each puzzle that the player has tried.
    pub fn puzzle_log(&self, store: &mut Store) -> Result<PuzzleLog, CoachError> {
        Ok(PuzzleLog::from_rows(store.settings_under(&self.puzzle_prefix())?))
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
