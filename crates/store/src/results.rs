//! The results of games against computers. They outlive the games, and are read without them.

use std::collections::BTreeMap;

use parlour_sitting::{DatedResult, Holder, Millis, Person, SoloResult, Standings};
use rusqlite::{Transaction, params};

use crate::columns::{player_key, to_json};
use crate::error::StoreError;
use crate::id::GameId;
use crate::open::Store;

/// One person's results. Most are alike, so each kind is read once.
struct Results {
    /// The kinds that occur; `None` for one that cannot be read.
    kinds: Vec<Option<SoloResult>>,
    /// Each result's time and its place among them, the oldest first.
    order: Vec<(Millis, usize)>,
}

impl Store {
    /// The record of `holder`, with the games of their other devices.
    pub fn standings(&mut self, holder: &Holder) -> Result<Standings, StoreError> {
        let (Results { kinds, order }, mut standings) = (self.results_by_kind(holder)?, Standings::default());
        // Only what moves `adaptive` needs its order. The rest is counted by kind.
        let is_ordered: Vec<_> =
            kinds.iter().map(|kind| kind.as_ref().is_some_and(SoloResult::moves_adaptive)).collect();
        let (mut counts, mut ordered) = (vec![0; kinds.len()], Vec::new());
        for (_, kind) in order {
            if is_ordered[kind] { ordered.push(kind) } else { counts[kind] += 1 }
        }
        let runs = ordered.chunk_by(PartialEq::eq).map(|run| (run[0], run.len()));
        for (kind, games) in runs.chain(counts.into_iter().enumerate().filter(|&(_, games)| games > 0)) {
            if let Some(result) = &kinds[kind] {
                standings.add(result, games);
            }
        }
        Ok(standings)
    }

    /// The results of `holder`, with those of their other devices, the oldest first.
    pub fn results(&mut self, holder: &Holder) -> Result<Vec<DatedResult>, StoreError> {
        let Results { kinds, order } = self.results_by_kind(holder)?;
        let dated = |(finished_ms, kind): (Millis, usize)| {
            Some(DatedResult { finished_ms, outcome: kinds[kind].clone()? })
        };
        Ok(order.into_iter().filter_map(dated).collect())
    }

    fn results_by_kind(&mut self, holder: &Holder) -> Result<Results, StoreError> {
        let players = self.same_player(player_key(holder))?;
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

    /// Adds those of `results` that `holder` lacks, and counts them. They get numbers below zero, which no game has.
    pub fn add_results(&mut self, holder: &Holder, results: &[DatedResult]) -> Result<usize, StoreError> {
        let players = self.same_player(player_key(holder))?;
        self.write(|transaction| {
            let mut insert = transaction.prepare_cached(&format!(
                "INSERT INTO results SELECT min(coalesce((SELECT min(game) FROM results), 0), 0) - 1, ?4, ?2, ?3
                 WHERE NOT EXISTS (SELECT 1 FROM results WHERE {IS_ALIKE})"
            ))?;
            let (players, own) = (to_json(&players)?, player_key(holder));
            let add = |result: &DatedResult| {
                insert.execute(params![players, result.finished_ms.cast_signed(), to_json(&result.outcome)?, own])
            };
            results.iter().map(add).sum()
        })
    }
}

/// Whether a result is that of one of the players `?1`, at the time `?2`, with the outcome `?3`.
const IS_ALIKE: &str = "player IN (SELECT value FROM json_each(?1)) AND finished = ?2 AND outcome = ?3";

/// Gives an imported game the result that it had elsewhere, in place of any copy of that which is here without it.
pub(crate) fn attach_result(
    transaction: &Transaction,
    id: GameId,
    person: &Person,
    result: &DatedResult,
) -> rusqlite::Result<()> {
    let players: Vec<_> = person.holders().iter().map(player_key).collect();
    let (finished, outcome) = (result.finished_ms.cast_signed(), to_json(&result.outcome)?);
    transaction
        .prepare_cached(&format!(
            "DELETE FROM results WHERE {IS_ALIKE} AND game NOT IN (SELECT id FROM games)"
        ))?
        .execute(params![to_json(&players)?, finished, outcome])?;
    transaction
        .prepare_cached("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)")?
        .execute(params![id.0, players.first(), finished, outcome])
        .map(drop)
}
