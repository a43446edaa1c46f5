//! Writing a game as it is played, and reading it back.

use std::fmt;
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use parlour_catalog::AnyTable;
use parlour_core::{Participant, Record};
use rusqlite::types::Type;
use rusqlite::{Row, Transaction, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Store, StoreError};

/// A stored game's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct GameId(pub(crate) u32);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for GameId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().map(Self)
    }
}

/// How much of one table the store holds.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    id: GameId,
    saves: u32,
    table_revision: u64,
}

impl Bookmark {
    /// The stored game's number.
    pub fn id(&self) -> GameId {
        self.id
    }

    /// How many times the game had been written, by any program.
    #[doc(hidden)]
    pub fn saves(&self) -> u32 {
        self.saves
    }
}

/// A stored game, ready to be played on.
#[non_exhaustive]
pub struct Resumed {
    /// The game where it was left.
    pub table: Box<dyn AnyTable>,
    /// Who sits where.
    pub players: Vec<Participant>,
    /// What [`Store::save`] needs.
    pub bookmark: Bookmark,
}

impl Store {
    /// Stores a new game with whatever has been played in it.
    pub fn create(&mut self, table: &dyn AnyTable, players: &[Participant]) -> Result<Bookmark, StoreError> {
        self.write(|transaction| insert_game(transaction, table, players))
    }

    /// Stores what has happened at `table` since `bookmark`, takebacks included.
    /// After an error the bookmark is unchanged, so a later save catches up.
    pub fn save(&mut self, bookmark: &mut Bookmark, table: &dyn AnyTable) -> Result<(), StoreError> {
        if bookmark.table_revision != table.revision() {
            let saved = self.write(|transaction| write_changes(transaction, bookmark, table))?;
            *bookmark = saved.ok_or(StoreError::Conflict(bookmark.id))?;
        }
        Ok(())
    }

    /// A game's whole record, seed and secrets included.
    pub fn record(&mut self, id: GameId) -> Result<Record, StoreError> {
        self.record_and_saves(id).map(|(record, _)| record)
    }

    /// Replays a game so that it can be played on.
    pub fn resume(&mut self, id: GameId) -> Result<Resumed, StoreError> {
        let (record, saves) = self.record_and_saves(id)?;
        let table = parlour_catalog::replay(&record)
            .map_err(|error| StoreError::DamagedGame { id, reason: error.to_string() })?;
        let bookmark = Bookmark { id, saves, table_revision: table.revision() };
        Ok(Resumed { table, players: record.players, bookmark })
    }

    /// Whether nobody has saved the game since `bookmark`.
    #[doc(hidden)]
    pub fn is_current(&mut self, bookmark: &Bookmark) -> Result<bool, StoreError> {
        self.read(|snapshot| {
            snapshot
                .prepare_cached("SELECT 1 FROM games WHERE id = ? AND saves = ?")?
                .exists([bookmark.id.0, bookmark.saves])
        })
    }

    fn record_and_saves(&mut self, id: GameId) -> Result<(Record, u32), StoreError> {
        self.read(|snapshot| {
            let mut actions =
                snapshot.prepare_cached("SELECT action FROM actions WHERE game = ? ORDER BY place")?;
            let game = snapshot.query_row("SELECT * FROM games WHERE id = ?", [id.0], |row| {
                let mut record = Record::new(&row.get::<_, String>("game")?, from_json(row, "options")?);
                record.players = from_json(row, "players")?;
                record.seed = Some(row.get::<_, i64>("seed")?.cast_unsigned());
                record.concession = from_json(row, "concession")?;
                record.actions = actions.query_map([id.0], |row| row.get(0))?.collect::<Result<_, _>>()?;
                Ok((record, row.get("saves")?))
            });
            match game {
                Err(rusqlite::Error::QueryReturnedNoRows) => Ok(Err(StoreError::NoSuchGame(id))),
                Err(rusqlite::Error::FromSqlConversionFailure(_, _, reason)) => {
                    Ok(Err(StoreError::DamagedGame { id, reason: reason.to_string() }))
                }
                game => game.map(Ok),
            }
        })?
    }
}

pub(crate) fn insert_game(
    transaction: &Transaction,
    table: &dyn AnyTable,
    players: &[Participant],
) -> rusqlite::Result<Bookmark> {
    let Record { game, options, seed, .. } = table.record();
    let mut insert = transaction.prepare_cached(
        "INSERT INTO games (game, options, players, seed, scores, saves, started, updated)
         VALUES (?1, ?2, ?3, ?4, '[]', 0, ?5, ?5) RETURNING id",
    )?;
    let values = params![game, to_json(&options)?, to_json(&players)?, seed.map(u64::cast_signed), now()];
    let id = insert.query_row(values, |row| row.get(0).map(GameId))?;
    let empty = Bookmark { id, saves: 0, table_revision: 0 };
    write_changes(transaction, &empty, table)?.ok_or(rusqlite::Error::QueryReturnedNoRows)
}

/// The new bookmark, or `None`, with nothing written, if somebody else has saved the game meanwhile.
pub(crate) fn write_changes(
    transaction: &Transaction,
    from: &Bookmark,
    table: &dyn AnyTable,
) -> rusqlite::Result<Option<Bookmark>> {
    let id = from.id.0;
    let concession = table.concession().map(to_json).transpose()?;
    let winners = table.winners().as_ref().map(to_json).transpose()?;
    let mut update = transaction.prepare_cached(
        "UPDATE games SET concession = ?, scores = ?, winners = ?, updated = ?, saves = saves + 1
         WHERE id = ? AND saves = ?",
    )?;
    if update.execute(params![concession, to_json(&table.scores())?, winners, now(), id, from.saves])? == 0 {
        return Ok(None);
    }
    let kept = table.unchanged_since(from.table_revision);
    transaction
        .prepare_cached("DELETE FROM actions WHERE game = ? AND place >= ?")?
        .execute([id, kept as u32])?;
    let mut insert = transaction.prepare_cached("INSERT INTO actions VALUES (?, ?, ?)")?;
    for (event, place) in table.open_history().since(kept).zip(kept as u32..) {
        insert.execute(params![id, place, event.text])?;
    }
    Ok(Some(Bookmark { id: from.id, saves: from.saves + 1, table_revision: table.revision() }))
}

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
}

pub(crate) fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// Reads a column of JSON, in which SQL's null is JSON's.
pub(crate) fn from_json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    let index = row.as_ref().column_index(column)?;
    let json: Option<String> = row.get(index)?;
    serde_json::from_str(json.as_deref().unwrap_or("null"))
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(index, Type::Text, error.into()))
}
