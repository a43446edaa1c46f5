//! The notifications that are yet to be sent, and the devices that want them.
//!
//! A call is stored with the change that causes it, so it outlasts a crash, and the terminal's moves cause them too.

use parlour_sitting::{Call, Holder, Millis, Person, Sitting};
use rusqlite::{Transaction, params};

use crate::columns::{from_json, to_json, unguessable};
use crate::error::StoreError;
use crate::id::GameId;
use crate::open::Store;
use crate::people::person_behind;

/// The calls that are due at the time `?1`.
const DUE: &str = "calls JOIN rooms USING (game) JOIN games ON games.id = calls.game
                   WHERE NOT sent AND (call ->> 'left_ms' IS NULL OR deadline - (call ->> 'left_ms') <= ?1)";

/// A call to send.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DueCall {
    /// Later calls have higher numbers.
    pub number: i64,
    /// What there is to tell.
    pub call: Call,
    /// Whom it is for.
    pub person: Person,
    /// The game's name in the catalog.
    pub game: String,
    /// Its table's id in the browser.
    pub table_id: String,
    /// Where that person's devices want it.
    pub subscriptions: Vec<String>,
}

fn subscriptions(snapshot: &Transaction, person: &Person) -> rusqlite::Result<Vec<String>> {
    let mut query = snapshot
        .prepare_cached("SELECT subscription FROM devices WHERE person = ? AND subscription IS NOT NULL")?;
    let mut subscriptions = Vec::new();
    for holder in person.holders() {
        for subscription in query.query_map([holder.as_str()], |row| row.get(0))? {
            subscriptions.push(subscription?);
        }
    }
    Ok(subscriptions)
}

/// A call that stood already keeps its row, and so is sent once.
pub(crate) fn write_calls(transaction: &Transaction, id: GameId, sitting: &Sitting) -> rusqlite::Result<()> {
    let mut calls = Vec::new();
    for call in sitting.calls() {
        if !subscriptions(transaction, &person_behind(transaction, &call.holder)?)?.is_empty() {
            calls.push(to_json(&call)?);
        }
    }
    transaction
        .prepare_cached("DELETE FROM calls WHERE game = ? AND call NOT IN (SELECT value FROM json_each(?))")?
        .execute(params![id.0, to_json(&calls)?])?;
    let mut insert = transaction.prepare_cached("INSERT OR IGNORE INTO calls (game, call) VALUES (?, ?)")?;
    calls.iter().try_for_each(|call| insert.execute(params![id.0, call]).map(drop))
}

impl Store {
    /// The number of the latest call that is due at the time `now`.
    pub fn latest_due_call(&mut self, now: Millis) -> Result<Option<i64>, StoreError> {
        self.read(|snapshot| {
            let mut query = snapshot.prepare_cached(&format!("SELECT max(calls.id) FROM {DUE}"))?;
            query.query_row([now.cast_signed()], |row| row.get(0))
        })
    }

    /// The due calls up to `number`, which from now on count as sent.
    pub fn take_due_calls(&mut self, number: i64, now: Millis) -> Result<Vec<DueCall>, StoreError> {
        self.write(|transaction| {
            let query =
                format!("SELECT calls.id, call, games.game, games.id, code FROM {DUE} AND calls.id <= ?2");
            let mut query = transaction.prepare_cached(&query)?;
            let due = query.query_map([now.cast_signed(), number], |row| {
                let call: Call = from_json(row, "call")?;
                let person = person_behind(transaction, &call.holder)?;
                Ok(DueCall {
                    number: row.get(0)?,
                    game: row.get(2)?,
                    table_id: GameId(row.get(3)?).table_id(row.get(4)?),
                    subscriptions: subscriptions(transaction, &person)?,
                    call,
                    person,
                })
            })?;
            let due = due.collect::<Result<Vec<_>, _>>()?;
            for call in &due {
                transaction.execute("UPDATE calls SET sent = 1 WHERE id = ?", [call.number])?;
            }
            Ok(due)
        })
    }

    /// Whether there is still reason for the call with this number.
    pub fn call_stands(&mut self, number: i64) -> Result<bool, StoreError> {
        self.read(|snapshot| snapshot.prepare_cached("SELECT 1 FROM calls WHERE id = ?")?.exists([number]))
    }

    /// Says where the notifications of a [named](Self::name_device) device go, if anywhere.
    pub fn set_subscription(&mut self, key: &Holder, subscription: Option<&str>) -> Result<(), StoreError> {
        self.write(|transaction| {
            transaction
                .execute("UPDATE devices SET subscription = ? WHERE key = ?", (subscription, key.as_str()))
                .map(drop)
        })
    }

    /// Drops a subscription that its push service no longer knows.
    pub fn forget_subscription(&mut self, subscription: &str) -> Result<(), StoreError> {
        self.write(|transaction| {
            transaction
                .execute("UPDATE devices SET subscription = NULL WHERE subscription = ?", [subscription])
                .map(drop)
        })
    }

    /// The 32 bytes, in hexadecimal, with which this database's server signs its notifications.
    pub fn push_secret(&mut self) -> Result<String, StoreError> {
        self.write(|transaction| {
            transaction
                .execute("INSERT OR IGNORE INTO settings VALUES ('server.push', ?)", [unguessable(32)])?;
            transaction
                .query_row("SELECT value FROM settings WHERE key = 'server.push'", [], |row| row.get(0))
        })
    }
}
