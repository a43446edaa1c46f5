//! The running clocks of tables with a link. A server looks after them, and they stand while none runs.

use parlour_sitting::{Millis, Terms};
use rusqlite::{OptionalExtension, Transaction};

use crate::columns::from_json;
use crate::error::StoreError;
use crate::id::GameId;
use crate::open::Store;
use crate::rows;

const SERVED_UNTIL: &str = "server.until";

/// Until when a server has promised to be running.
pub(crate) fn served_until(snapshot: &Transaction) -> rusqlite::Result<Millis> {
    let mut query = snapshot.prepare_cached("SELECT CAST(value AS INTEGER) FROM settings WHERE key = ?")?;
    Ok(query.query_row([SERVED_UNTIL], |row| row.get(0)).optional()?.map_or(0, i64::cast_unsigned))
}

fn promise(transaction: &Transaction, until: Millis) -> rusqlite::Result<()> {
    transaction
        .execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [SERVED_UNTIL, &until.to_string()])
        .map(drop)
}

/// Fails unless the disk has room for a move, which a smaller write would not show.
fn check_room(transaction: &Transaction) -> rusqlite::Result<()> {
    transaction.execute_batch(
        "INSERT INTO settings VALUES ('server.room', hex(zeroblob(65536)));
         DELETE FROM settings WHERE key = 'server.room'",
    )
}

impl Store {
    /// Until when the last server promised to be running.
    pub fn served_until(&mut self) -> Result<Millis, StoreError> {
        self.read(served_until)
    }

    /// A server promises to run `until` then.
    pub fn serve_until(&mut self, until: Millis) -> Result<(), StoreError> {
        self.write(|transaction| promise(transaction, until))
    }

    /// Lets every clock go on `now` from where it stood when play `stopped`, with a promise to run `until` then.
    /// Each such table counts as saved, so a copy with the old times can no longer be stored.
    pub fn restart_clocks(&mut self, stopped: Millis, now: Millis, until: Millis) -> Result<(), StoreError> {
        self.write(|transaction| {
            check_room(transaction)?;
            let mut query =
                transaction.prepare("SELECT game, state FROM rooms WHERE deadline IS NOT NULL")?;
            let clocked = query
                .query_map([], |row| Ok((GameId(row.get("game")?), from_json::<Terms>(row, "state").ok())))?;
            for (id, terms) in clocked.collect::<Result<Vec<_>, _>>()? {
                let Some(mut terms) = terms else { continue };
                terms.excuse(stopped, now);
                transaction
                    .prepare_cached("UPDATE games SET saves = saves + 1 WHERE id = ?")?
                    .execute([id.0])?;
                rows::write_terms(transaction, id, &terms)?;
            }
            promise(transaction, until)
        })
    }

    /// Up to `limit` tables whose clocks run, with when the flag falls, the soonest first.
    pub fn deadlines(&mut self, limit: u32) -> Result<Vec<(String, Millis)>, StoreError> {
        self.read(|snapshot| {
            snapshot
                .prepare_cached(
                    "SELECT code, deadline FROM rooms WHERE deadline IS NOT NULL ORDER BY deadline LIMIT ?",
                )?
                .query_map([limit], |row| Ok((row.get(0)?, row.get::<_, i64>(1)?.cast_unsigned())))?
                .collect()
        })
    }

    /// Stops looking after the clock of a table that cannot be opened.
    pub fn forget_deadline(&mut self, table_id: &str) -> Result<(), StoreError> {
        self.write(|transaction| {
            transaction.execute("UPDATE rooms SET deadline = NULL WHERE code = ?", [table_id]).map(drop)
        })
    }
}
