//! What came of each person's puzzles.

use parlour_catalog::{Puzzle, PuzzleLog, PuzzleResult};
use parlour_sitting::Holder;

use crate::columns::player_key;
use crate::error::StoreError;
use crate::open::Store;

fn prefix(player: &str) -> String {
    format!("coach/puzzle/{player}/")
}

impl Store {
    /// What came of each puzzle that `holder` has tried, on any of their devices.
    pub fn puzzle_log(&mut self, holder: &Holder) -> Result<PuzzleLog, StoreError> {
        let mut rows = Vec::new();
        for player in self.same_player(player_key(holder))? {
            rows.extend(self.settings_under(&prefix(&player))?);
        }
        Ok(PuzzleLog::from_rows(rows))
    }

    /// Remembers what just happened at `puzzle`, and gives the result that now holds.
    pub fn note_puzzle(
        &mut self,
        holder: &Holder,
        puzzle: &Puzzle,
        result: PuzzleResult,
    ) -> Result<PuzzleResult, StoreError> {
        let result = self.puzzle_log(holder)?.note(puzzle, result);
        self.set_setting(&(prefix(player_key(holder)) + &puzzle.id), result.name()).map(|()| result)
    }

    /// Adds what `holder` did elsewhere. Puzzles that this release does not have are passed over.
    pub fn merge_puzzles(&mut self, holder: &Holder, other: &PuzzleLog) -> Result<(), StoreError> {
        let own = self.puzzle_log(holder)?;
        let is_news = |&(id, result): &(&str, PuzzleResult)| {
            !own.rows().any(|kept| kept.0 == id && kept.1 >= result)
                && Puzzle::from_id(id).is_ok_and(|puzzle| puzzle.id == id)
        };
        for (id, result) in other.rows().filter(is_news) {
            self.set_setting(&(prefix(player_key(holder)) + id), result.name())?;
        }
        Ok(())
    }
}
