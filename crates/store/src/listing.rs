//! Lists of stored games.

use parlour_core::{Options, Participant, Winners};
use rusqlite::{Row, params};
use serde::Serialize;

use crate::games::from_json;
use crate::{GameId, Store, StoreError};

/// A stored game at a glance. It holds no secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The game's number.
    pub id: GameId,
    /// The game's name in the catalog.
    pub game: String,
    /// Its options.
    pub options: Options,
    /// Who sits where.
    pub players: Vec<Participant>,
    /// The scores by seat.
    pub scores: Vec<i32>,
    /// Who won; `None` while the game runs.
    pub winners: Option<Winners>,
    /// When it began, in milliseconds of Unix time.
    pub started_ms: i64,
    /// When it last changed, in milliseconds of Unix time.
    pub updated_ms: i64,
}

impl Summary {
    /// A damaged game is listed with what can be read of it, so that it hides no other. Opening it says what is wrong.
    pub(crate) fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            id: GameId(row.get("id")?),
            game: row.get("game")?,
            options: from_json(row, "options").unwrap_or_default(),
            players: from_json(row, "players").unwrap_or_default(),
            scores: from_json(row, "scores").unwrap_or_default(),
            winners: from_json(row, "winners").unwrap_or_default(),
            started_ms: row.get("started")?,
            updated_ms: row.get("updated")?,
        })
    }
}

impl Store {
    /// Up to `limit` games, the latest first.
    pub fn games(&mut self, limit: usize) -> Result<Vec<Summary>, StoreError> {
        self.list(false, limit)
    }

    /// Up to `limit` games that have not ended, the latest first.
    pub fn running_games(&mut self, limit: usize) -> Result<Vec<Summary>, StoreError> {
        self.list(true, limit)
    }

    fn list(&mut self, only_running: bool, limit: usize) -> Result<Vec<Summary>, StoreError> {
        self.read(|snapshot| {
            snapshot
                .prepare_cached("SELECT * FROM games WHERE winners IS NULL OR NOT ? ORDER BY updated DESC, id DESC LIMIT ?")?
                .query_map(params![only_running, i64::try_from(limit).unwrap_or(i64::MAX)], Summary::from_row)?
                .collect()
        })
    }
}
