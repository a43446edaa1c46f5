//! Games on their way out by an export, and in by an import.

use parlour_sitting::{DatedResult, GameCopy, ImportEffect, Person, Placement, Sitting};
use rusqlite::{OptionalExtension, Transaction, params};

use crate::columns::{from_json, now, to_json, unless_damaged};
use crate::error::StoreError;
use crate::id::GameId;
use crate::open::Store;
use crate::results::attach_result;
use crate::rows::{Answer, Bookmark};
use crate::sittings::{Seated, insert_sitting, load, write_sitting};

/// The games on `person`'s list that have the id of `sitting`. A damaged one is nobody's twin.
fn twins(snapshot: &Transaction, person: &Person, sitting: &Sitting) -> rusqlite::Result<Vec<Seated>> {
    let mut query = snapshot.prepare_cached(
        "SELECT id FROM games WHERE record_id = ?
         AND EXISTS (SELECT 1 FROM members WHERE game = id AND member IN (SELECT value FROM json_each(?)))
         ORDER BY id DESC LIMIT ?",
    )?;
    let values =
        params![sitting.terms().record_id(), to_json(&person.holders())?, GameCopy::MOST_TWINS as u32];
    let ids = query.query_map(values, |row| row.get(0).map(GameId))?.collect::<Result<Vec<_>, _>>()?;
    ids.into_iter().filter_map(|id| load(snapshot, id).map(Result::ok).transpose()).collect()
}

fn placement(sitting: &Sitting, person: &Person, twins: &[Seated]) -> Placement {
    sitting.placement(person, &twins.iter().map(|twin| &twin.sitting).collect::<Vec<_>>())
}

/// Its revisions are not those of the table that was stored, so all its actions are written.
fn replace(transaction: &Transaction, twin: &Seated, sitting: &Sitting, updated: u64) -> Answer<Bookmark> {
    write_sitting(transaction, &Bookmark { table_revision: 0, ..twin.bookmark }, sitting, updated)
}

fn import(transaction: &Transaction, person: &Person, copy: &GameCopy) -> Answer<(String, ImportEffect)> {
    let twins = twins(transaction, person, &copy.sitting)?;
    let (written, table_id, effect) = match placement(&copy.sitting, person, &twins) {
        Placement::Within(place) => return Ok(Ok((twins[place].table_id.clone(), ImportEffect::Known))),
        Placement::InPlaceOf(place, sitting) => {
            let twin = &twins[place];
            (
                replace(transaction, twin, &sitting, copy.updated_ms)?,
                twin.table_id.clone(),
                ImportEffect::Continued,
            )
        }
        Placement::Beside => {
            let (empty, table_id) = insert_sitting(transaction, &copy.sitting, true, copy.started_ms)?;
            (
                write_sitting(transaction, &empty, &copy.sitting, copy.updated_ms)?,
                table_id,
                ImportEffect::Added,
            )
        }
    };
    if let (Ok(bookmark), Some(result)) = (&written, &copy.result) {
        attach_result(transaction, bookmark.id, person, result)?;
    }
    Ok(written.map(|_| (table_id, effect)))
}

impl Store {
    /// The ids of all tables on `person`'s list: running ones first, and then the latest.
    pub fn table_ids(&mut self, person: &Person) -> Result<Vec<String>, StoreError> {
        self.read(|snapshot| {
            snapshot
                .prepare_cached(
                    "SELECT id, code FROM members JOIN rooms USING (game) JOIN games ON id = members.game
                     WHERE member IN (SELECT value FROM json_each(?))
                     GROUP BY id ORDER BY running DESC, games.updated DESC, id DESC",
                )?
                .query_map(
                    [to_json(&person.holders())?],
                    |row| Ok(GameId(row.get(0)?).table_id(row.get(1)?)),
                )?
                .collect()
        })
    }

    /// The game numbered `id`, with its times and its result.
    pub fn copy(&mut self, id: GameId) -> Result<GameCopy, StoreError> {
        self.read(|snapshot| {
            let mut query = snapshot.prepare_cached(
                "SELECT started, updated, finished, outcome FROM games
                 LEFT JOIN results ON results.game = id AND player IS NOT NULL WHERE id = ?",
            )?;
            let facts = query.query_row([id.0], |row| {
                let time = |column| row.get::<_, i64>(column).map(i64::cast_unsigned);
                let result = time("finished").ok().zip(from_json(row, "outcome").ok());
                Ok((time("started")?, time("updated")?, result))
            });
            let facts =
                unless_damaged(facts.optional())?.map_err(|reason| StoreError::DamagedGame { id, reason });
            Ok(load(snapshot, id)?.and_then(|Seated { sitting, .. }| {
                let (started_ms, updated_ms, result) = facts?.ok_or(StoreError::NoSuchGame(id))?;
                let result = result.map(|(finished_ms, outcome)| DatedResult { finished_ms, outcome });
                Ok(GameCopy { sitting, started_ms, updated_ms, result })
            }))
        })?
    }

    /// Puts each of the `copies` that `person` brings [in its place](Sitting::placement), and gives its table's id.
    /// Looking and writing are one step, so imports that run together add no game twice.
    pub fn import(
        &mut self,
        person: &Person,
        copies: &[GameCopy],
    ) -> Result<Vec<(String, ImportEffect)>, StoreError> {
        self.write(|transaction| copies.iter().map(|copy| import(transaction, person, copy)).collect())?
    }

    /// The owner's game that stands where `copy` does, if there is one or an older twin can be brought there.
    pub fn game_level_with(&mut self, copy: &Sitting) -> Result<Option<GameId>, StoreError> {
        let owner = self.owner()?;
        let mut twins = self.read(|snapshot| twins(snapshot, &owner, copy))?;
        twins.retain(|twin| copy.holds_all_of(&twin.sitting));
        Ok(match placement(copy, &owner, &twins) {
            Placement::Beside => None,
            Placement::Within(place) => Some(twins[place].bookmark.id),
            Placement::InPlaceOf(place, sitting) => {
                Some(self.write(|transaction| replace(transaction, &twins[place], &sitting, now()))??.id)
            }
        })
    }
}
