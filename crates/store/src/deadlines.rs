//! The running clocks of tables with a link. A server looks after them, and they stand while none runs.

use parlour_sitting::{Millis, Terms};
use rusqlite::{OptionalExtension, Transaction};

use crate::columns::{from_json, now};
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

impl Store {
    /// A server promises to run `until` then. If an earlier promise has run out, no clock is charged for the
    /// gap, and this says so.
    pub fn serve_until(&mut self, until: Millis) -> Result<bool, StoreError> {
        self.write(|transaction| {
            let (gap_start, now) = (served_until(transaction)?, now());
            if gap_start < now {
                let mut query =
                    transaction.prepare("SELECT game, state FROM rooms WHERE deadline IS NOT NULL")?;
                let clocked = query.query_map([], |row| {
                    Ok((GameId(row.get("game")?), from_json::<Terms>(row, "state").ok()))
                })?;
                for (id, terms) in clocked.collect::<Result<Vec<_>, _>>()? {
                    let Some(mut terms) = terms else { continue };
                    terms.excuse(gap_start, now);
                    rows::write_terms(transaction, id, &terms)?;
                }
            }
            transaction.execute(
                "INSERT OR REPLACE INTO settings VALUES (?, ?)",
                [SERVED_UNTIL, &until.to_string()],
            )?;
            Ok(gap_start < now)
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
