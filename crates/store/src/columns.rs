//! The values that columns hold: JSON, times and secrets.

use std::time::{SystemTime, UNIX_EPOCH};

use parlour_sitting::{Holder, Millis};
use rusqlite::Row;
use rusqlite::types::Type;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The time by which every driver of this store must run its sittings.
pub fn now() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as Millis)
}

/// `bytes` from the system's generator, in hexadecimal.
///
/// # Panics
/// If the system has no generator.
pub fn unguessable(bytes: usize) -> String {
    let mut random = vec![0; bytes];
    getrandom::fill(&mut random).expect("the system has a random number generator");
    hex::encode(random)
}

/// The name under which a holder's results and puzzles are kept.
pub(crate) fn player_key(holder: &Holder) -> &str {
    if *holder == Holder::owner() { "" } else { holder.as_str() }
}

pub(crate) fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// Reads a column of JSON, in which SQL's null is JSON's.
pub(crate) fn from_json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    let index = row.as_ref().column_index(column)?;
    serde_json::from_str(row.get_ref(index)?.as_str_or_null()?.unwrap_or("null"))
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(index, Type::Text, error.into()))
}

/// Sets a row that cannot be understood apart from a file that cannot be read.
pub(crate) fn unless_damaged<T>(read: rusqlite::Result<T>) -> rusqlite::Result<Result<T, String>> {
    match read {
        Err(rusqlite::Error::FromSqlConversionFailure(_, _, reason)) => Ok(Err(reason.to_string())),
        read => read.map(Ok),
    }
}
