//! What the user picked and Parlour remembers.

use rusqlite::OptionalExtension;

use crate::error::StoreError;
use crate::open::Store;

impl Store {
    /// The value remembered under `key`.
    pub fn setting(&mut self, key: &str) -> Result<Option<String>, StoreError> {
        self.read(|snapshot| {
            snapshot.query_row("SELECT value FROM settings WHERE key = ?", [key], |row| row.get(0)).optional()
        })
    }

    /// Each value whose key begins with `prefix`, with the rest of its key.
    pub(crate) fn settings_under(&mut self, prefix: &str) -> Result<Vec<(String, String)>, StoreError> {
        self.read(|snapshot| {
            snapshot
                .prepare_cached(
                    "SELECT substr(key, length(?1) + 1), value FROM settings
                     WHERE key >= ?1 AND key < ?1 || char(1114111)",
                )?
                .query_map([prefix], |row| Ok((row.get(0)?, row.get(1)?)))?
                .collect()
        })
    }

    /// Remembers `value` under `key`.
    pub fn set_setting(&mut self, key: &str, value: &str) -> Result<(), StoreError> {
        self.write(|transaction| {
            transaction.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, value]).map(drop)
        })
    }
}
