//! The results of games against computers. They outlive the games, and are read without them.

use std::collections::BTreeMap;

use parlour_sitting::{Holder, Millis, Outcome};

use crate::columns::to_json;
use crate::error::StoreError;
use crate::id::GameId;
use crate::open::Store;
use crate::rows::player_key;

/// One person's results. Most are alike, so each kind is read once.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Results {
    /// The kinds that occur; `None` for one that cannot be read.
    pub kinds: Vec<Option<Outcome>>,
    /// Each result's time and its place among them, the oldest first.
    pub order: Vec<(Millis, usize)>,
}

#[doc(hidden)]
impl Store {
    /// The results that are kept under any of the `players`' keys.
    pub fn results(&mut self, players: &[String]) -> Result<Results, StoreError> {
        self.read(|snapshot| {
            let (mut kinds, mut places, mut dated) =
                (Vec::new(), BTreeMap::<String, usize>::new(), Vec::new());
            let mut query = snapshot.prepare_cached(
                "SELECT finished, outcome FROM results WHERE player = ? ORDER BY finished, game",
            )?;
            for player in players {
                let mut rows = query.query([player])?;
                while let Some(row) = rows.next()? {
                    let json = row.get_ref(1)?.as_str()?;
                    let place = places.get(json).copied().unwrap_or_else(|| {
                        kinds.push(serde_json::from_str(json).ok());
                        *places.entry(json.to_owned()).or_insert(kinds.len() - 1)
                    });
                    dated.push((row.get::<_, i64>(0)?.cast_unsigned(), place));
                }
            }
            dated.sort_by_key(|&(finished, _)| finished);
            Ok(Results { kinds, order: dated })
        })
    }

    /// Adds results from elsewhere. They get numbers below zero, which no game has.
    pub fn add_results<'a>(
        &mut self,
        holder: &Holder,
        results: impl Iterator<Item = (Millis, &'a Outcome)>,
    ) -> Result<(), StoreError> {
        self.write(|transaction| {
            let mut insert = transaction.prepare(
                "INSERT INTO results VALUES (min(coalesce((SELECT min(game) FROM results), 0), 0) - 1, ?, ?, ?)",
            )?;
            for (finished, outcome) in results {
                insert.execute((player_key(holder), finished.cast_signed(), to_json(outcome)?))?;
            }
            Ok(())
        })
    }

    /// Makes a game count for the player with this key, or for nobody.
    pub fn count_for(&mut self, id: GameId, player: Option<&str>) -> Result<(), StoreError> {
        self.write(|transaction| {
            transaction.execute("UPDATE games SET claimant = ? WHERE id = ?", (player, id.0))?;
            transaction.execute("UPDATE results SET player = ? WHERE game = ?", (player, id.0)).map(drop)
        })
    }
}
