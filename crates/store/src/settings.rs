//! What the user picked and Parlour remembers.

use rusqlite::OptionalExtension;

use crate::{Store, StoreError};

impl Store {
    /// The value remembered under `key`.
    pub fn setting(&mut self, key: &str) -> Result<Option<String>, StoreError> {
        self.read(|snapshot| {
            snapshot.query_row("SELECT value FROM settings WHERE key = ?", [key], |row| row.get(0)).optional()
        })
    }

    /// Remembers `value` under `key`.
    pub fn set_setting(&mut self, key: &str, value: &str) -> Result<(), StoreError> {
        self.write(|transaction| {
            transaction.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, value]).map(drop)
        })
    }
}
