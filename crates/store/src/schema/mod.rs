//! The tables. A released step never changes: a new format is a new step at the end.

mod to_version_2;

use rusqlite::Transaction;

/// "Prlr", in the file's header.
pub(crate) const APPLICATION_ID: i32 = 0x5072_6C72;

/// Step `n` takes a database from version `n` to `n + 1`.
pub(crate) const MIGRATIONS: &[fn(&Transaction) -> rusqlite::Result<()>] =
    &[|transaction| transaction.execute_batch(include_str!("version_1.sql")), to_version_2::migrate];
