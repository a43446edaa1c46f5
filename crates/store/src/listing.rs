//! Lists of stored games.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use parlour_core::{Options, Participant, Seat, Winners};
use parlour_sitting::{Glance, Person, Terms};
use rusqlite::{Row, params};
use serde::Serialize;

use crate::columns::from_json;
use crate::error::StoreError;
use crate::id::GameId;
use crate::open::Store;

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

/// A line of a list, which needs no replay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The game.
    pub summary: Summary,
    /// Its table's id in the browser.
    pub table_id: String,
    /// Its terms; `None` if they are damaged.
    pub terms: Option<Terms>,
    /// The seat to move; `None` once the game has ended or was called off.
    pub to_move: Option<Seat>,
}

impl Listed {
    /// A damaged game is listed with what can be read of it, so that it hides no other. Opening it says what is wrong.
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let summary = Summary {
            id: GameId(row.get("id")?),
            game: row.get("game")?,
            options: from_json(row, "options").unwrap_or_default(),
            players: from_json(row, "players").unwrap_or_default(),
            scores: from_json(row, "scores").unwrap_or_default(),
            winners: from_json(row, "winners").unwrap_or_default(),
            started_ms: row.get("started")?,
            updated_ms: row.get("updated")?,
        };
        Ok(Self {
            table_id: summary.id.table_id(row.get("code")?),
            terms: from_json::<Terms>(row, "state").ok().filter(|terms| terms.fit(summary.players.len())),
            to_move: from_json(row, "to_move").unwrap_or_default(),
            summary,
        })
    }

    /// How the table stands for `person`; `None` if its terms are damaged.
    pub fn glance(&self, person: &Person) -> Option<Glance> {
        Some(self.terms.as_ref()?.glance(&self.summary.players, self.to_move, person))
    }
}

impl Store {
    /// Up to `limit` games, the latest first.
    pub fn games(&mut self, limit: usize) -> Result<Vec<Summary>, StoreError> {
        let mut summaries = Vec::new();
        self.each_game(false, |listed| {
            if summaries.len() == limit {
                return ControlFlow::Break(());
            }
            summaries.push(listed.summary);
            ControlFlow::Continue(())
        })
        .map(|_| summaries)
    }

    /// Shows `visit` the terminal's list, the latest first, without holding it in memory.
    pub fn each_game<B>(
        &mut self,
        only_running: bool,
        mut visit: impl FnMut(Listed) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, StoreError> {
        self.read(|snapshot| {
            let mut query = snapshot.prepare_cached(
                "SELECT games.*, code, state FROM games LEFT JOIN rooms ON rooms.game = id
                 WHERE NOT hidden AND (to_move IS NOT NULL OR NOT ?) ORDER BY updated DESC, id DESC",
            )?;
            for listed in query.query_map([only_running], Listed::from_row)? {
                if let ControlFlow::Break(reason) = visit(listed?) {
                    return Ok(ControlFlow::Break(reason));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Up to `limit` tables on `person`'s list that are `running`, or that are not, the latest first.
    pub fn tables_of(
        &mut self,
        person: &Person,
        running: bool,
        limit: u32,
    ) -> Result<Vec<Listed>, StoreError> {
        let mut tables = self.read(|snapshot| {
            // A member's row has the time only of a finished game.
            let dated = if running { "games" } else { "members" };
            let mut query = snapshot.prepare_cached(&format!(
                "SELECT games.*, code, state FROM games JOIN rooms ON rooms.game = id WHERE id IN (
                 SELECT id FROM members JOIN games ON id = members.game WHERE member = ? AND running = ?
                 ORDER BY {dated}.updated DESC, members.game DESC LIMIT ?)"
            ))?;
            let mut tables = Vec::new();
            for holder in person.holders() {
                for listed in query.query_map(params![holder.as_str(), running, limit], Listed::from_row)? {
                    tables.push(listed?);
                }
            }
            Ok(tables)
        })?;
        tables.sort_by_key(|listed| Reverse((listed.summary.updated_ms, listed.summary.id)));
        tables.dedup_by_key(|listed| listed.summary.id);
        tables.truncate(limit as usize);
        Ok(tables)
    }
}
