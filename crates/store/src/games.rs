//! Writing a bare table as it is played, and reading it back. Parlour's own front ends store sittings.

use parlour_catalog::AnyTable;
use parlour_core::{Participant, Record};
use parlour_sitting::{Holder, Outcome};
use rusqlite::Transaction;

use crate::columns::{from_json, now};
use crate::error::StoreError;
use crate::id::GameId;
use crate::open::Store;
use crate::rows::{self, Answer, Bookmark};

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
        self.write(|transaction| {
            let empty = rows::insert_game(transaction, table, players, None, now())?;
            let saved = write_bare_table(transaction, &empty, table)?;
            rows::write_terms(transaction, empty.id, &rows::usual_terms(table.game_name(), players))?;
            Ok(saved)
        })?
    }

    /// Stores what has happened at `table` since `bookmark`, takebacks included.
    /// After an error the bookmark is unchanged, so a later save catches up.
    pub fn save(&mut self, bookmark: &mut Bookmark, table: &dyn AnyTable) -> Result<(), StoreError> {
        if bookmark.table_revision != table.revision() {
            *bookmark = self.write(|transaction| write_bare_table(transaction, bookmark, table))??;
        }
        Ok(())
    }

    /// A game's whole record, seed and secrets included.
    pub fn record(&mut self, id: GameId) -> Result<Record, StoreError> {
        Ok(self.read(|snapshot| rows::read_record(snapshot, id))??.0)
    }

    /// Replays a game so that it can be played on.
    pub fn resume(&mut self, id: GameId) -> Result<Resumed, StoreError> {
        let (record, saves) = self.read(|snapshot| rows::read_record(snapshot, id))??;
        let (table, bookmark) = rows::replay(id, &record, saves)?;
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
}

/// With no sitting to say otherwise, the result is whatever the table now shows.
fn write_bare_table(transaction: &Transaction, from: &Bookmark, table: &dyn AnyTable) -> Answer<Bookmark> {
    let saved = rows::write_table(transaction, from, table, rows::awaited(table), now())?;
    if saved.is_ok() {
        let query = "SELECT players FROM games WHERE id = ?";
        let players: Vec<_> = transaction.query_row(query, [from.id.0], |row| from_json(row, "players"))?;
        transaction.execute("UPDATE rooms SET deadline = NULL WHERE game = ?", [from.id.0])?;
        transaction.execute("DELETE FROM results WHERE game = ?", [from.id.0])?;
        if let Some(outcome) = Outcome::of(table.game_name(), &players, table.winners()) {
            rows::write_result(transaction, from.id, &Holder::owner(), &outcome)?;
        }
    }
    Ok(saved)
}
