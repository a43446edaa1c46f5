//! The results of games against computers. They outlive the games, and are read without them.

use std::collections::BTreeMap;

use parlour_sitting::{Holder, Millis, SoloResult, Standings};

use crate::columns::to_json;
use crate::error::StoreError;
use crate::open::Store;
use crate::rows::player_key;

/// One person's results. Most are alike, so each kind is read once.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Results {
    /// The kinds that occur; `None` for one that cannot be read.
    pub kinds: Vec<Option<SoloResult>>,
    /// Each result's time and its place among them, the oldest first.
    pub order: Vec<(Millis, usize)>,
}

impl Store {
    /// The record of `holder`, with the games of their other devices.
    pub fn standings(&mut self, holder: &Holder) -> Result<Standings, StoreError> {
        let (Results { kinds, order }, mut standings) = (self.results(holder)?, Standings::default());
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

    /// The results of `holder`, with those of their other devices.
    pub fn results(&mut self, holder: &Holder) -> Result<Results, StoreError> {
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

    /// Adds results from elsewhere. They get numbers below zero, which no game has.
    pub fn add_results<'a>(
        &mut self,
        holder: &Holder,
        results: impl Iterator<Item = (Millis, &'a SoloResult)>,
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
}
