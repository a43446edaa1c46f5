//! What the server keeps beside a game: its link, who belongs to it, and a state of the server's own.
//!
//! This serves `parlour-server` alone, and is no part of the public API.

use std::sync::Arc;

use parlour_catalog::AnyTable;
use parlour_core::Participant;
use rusqlite::{OptionalExtension, Row, Transaction, params};

use crate::games::{insert_game, to_json, write_changes};
use crate::{Bookmark, GameId, Store, StoreError, Summary};

const ROOMS: &str = "SELECT games.*, code, state FROM games LEFT JOIN rooms ON rooms.game = games.id";

/// A stored game as the server finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// The game at a glance.
    pub summary: Summary,
    /// The id in its link; `None` for a game begun in the terminal.
    pub code: Option<String>,
    /// What the server last saved with it.
    pub state: Option<String>,
}

impl Room {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self { summary: Summary::from_row(row)?, code: row.get("code")?, state: row.get("state")? })
    }
}

/// One game's part of [`Store::save_rooms`].
pub struct RoomChange {
    target: Target,
    table: Arc<dyn AnyTable>,
    players: Vec<Participant>,
    state: String,
    members: Vec<String>,
}

enum Target {
    New { code: String },
    Stored(Bookmark),
}

impl RoomChange {
    /// A new game, to be found by `code`. Name its players with [`RoomChange::seating`].
    pub fn create(code: &str, table: Arc<dyn AnyTable>, state: String) -> Self {
        Self::of(Target::New { code: code.to_owned() }, table, state)
    }

    /// What has happened to a stored game since `bookmark`.
    pub fn update(bookmark: Bookmark, table: Arc<dyn AnyTable>, state: String) -> Self {
        Self::of(Target::Stored(bookmark), table, state)
    }

    fn of(target: Target, table: Arc<dyn AnyTable>, state: String) -> Self {
        Self { target, table, players: Vec::new(), state, members: Vec::new() }
    }

    /// Also sets who sits where, and adds `members`, whose [lists](Store::rooms_of) will show the game.
    #[must_use]
    pub fn seating(self, players: Vec<Participant>, members: Vec<String>) -> Self {
        Self { players, members, ..self }
    }

    fn write(&self, transaction: &Transaction) -> rusqlite::Result<Result<Bookmark, StoreError>> {
        let (bookmark, code) = match &self.target {
            Target::New { code } => (insert_game(transaction, &*self.table, &self.players)?, Some(code)),
            Target::Stored(from) => match write_changes(transaction, from, &*self.table)? {
                Some(bookmark) => (bookmark, None),
                None => return Ok(Err(StoreError::Conflict(from.id()))),
            },
        };
        let id = bookmark.id().0;
        transaction
            .prepare_cached(
                "INSERT INTO rooms VALUES (?1, ?2, ?3) ON CONFLICT (game) DO UPDATE SET state = ?3",
            )?
            .execute(params![id, code, self.state])?;
        if code.is_none() && !self.players.is_empty() {
            transaction
                .prepare_cached("UPDATE games SET players = ? WHERE id = ?")?
                .execute(params![to_json(&self.players)?, id])?;
        }
        for member in &self.members {
            transaction
                .prepare_cached("INSERT OR IGNORE INTO members VALUES (?, ?)")?
                .execute(params![member, id])?;
        }
        Ok(Ok(bookmark))
    }
}

#[doc(hidden)]
impl Store {
    /// Stores changes to many games with one wait for the disk, and gives each game's new bookmark.
    /// A [conflict](StoreError::Conflict) fails only its own change; any other error fails them all.
    pub fn save_rooms(
        &mut self,
        changes: &[RoomChange],
    ) -> Result<Vec<Result<Bookmark, StoreError>>, StoreError> {
        self.write(|transaction| changes.iter().map(|change| change.write(transaction)).collect())
    }

    /// The game that was created with `code`.
    pub fn room(&mut self, code: &str) -> Result<Option<Room>, StoreError> {
        self.read(|snapshot| {
            let mut query = snapshot.prepare_cached(&format!("{ROOMS} WHERE code = ?"))?;
            query.query_row([code], Room::from_row).optional()
        })
    }

    /// The game numbered `id`, if it was begun in the terminal.
    pub fn terminal_room(&mut self, id: GameId) -> Result<Option<Room>, StoreError> {
        self.read(|snapshot| {
            let mut query = snapshot.prepare_cached(&format!("{ROOMS} WHERE id = ? AND code IS NULL"))?;
            query.query_row([id.0], Room::from_row).optional()
        })
    }

    /// Up to `limit` games of `member`, the latest first.
    pub fn rooms_of(&mut self, member: &str, limit: u32) -> Result<Vec<Room>, StoreError> {
        self.rooms("id IN (SELECT game FROM members WHERE member = ?)", params![member, limit])
    }

    /// Up to `limit` games that were begun in the terminal, the latest first.
    pub fn terminal_rooms(&mut self, limit: u32) -> Result<Vec<Room>, StoreError> {
        self.rooms("code IS NULL", [limit])
    }

    fn rooms(&mut self, condition: &str, values: impl rusqlite::Params) -> Result<Vec<Room>, StoreError> {
        let query = format!("{ROOMS} WHERE {condition} ORDER BY updated DESC, id DESC LIMIT ?");
        self.read(|snapshot| snapshot.prepare_cached(&query)?.query_map(values, Room::from_row)?.collect())
    }
}
