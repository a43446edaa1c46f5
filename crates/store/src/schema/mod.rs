//! The tables. A released step never changes: a new format is a new step at the end.

mod version_1_games;
mod withdrawals;

use rusqlite::{Connection, TransactionBehavior};

/// "Prlr", in the file's header.
pub(crate) const APPLICATION_ID: i32 = 0x5072_6C72;

/// Step `n` takes the tables from version `n` to `n + 1`.
pub(crate) const MIGRATIONS: &[&str] =
    &[include_str!("version_1.sql"), include_str!("version_2.sql"), include_str!("version_3.sql")];

/// Brings a database of any earlier version up to date, whole or not at all.
pub(crate) fn migrate(connection: &mut Connection) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    for (step, reached) in MIGRATIONS.iter().zip(1u32..).skip(version as usize) {
        transaction.execute_batch(step)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", reached)?;
    }
    // These write with today's code, so they need today's tables.
    match version {
        1 => version_1_games::rewrite(&transaction)?,
        2 => withdrawals::correct_winners(&transaction)?,
        _ => {}
    }
    if version < 3 {
        transaction.execute_batch(include_str!("earlier_finishers.sql"))?;
    }
    transaction.commit()
}
