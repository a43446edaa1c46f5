//! The bodies and answers of the routes about other people and notifications, which only a server has.
#![expect(missing_docs, reason = "the protocol's manual explains them")]

use parlour_sitting::Millis;
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PeopleList {
    pub people: Vec<PersonEntry>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PersonEntry {
    pub id: String,
    pub name: String,
    pub played_ms: Millis,
    pub games: u32,
    pub wins: u32,
    pub losses: u32,
    pub blocked: bool,
}

/// The server's public key, for a browser to subscribe with.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PushKey {
    pub key: String,
}

/// A browser's `PushSubscription`, as its `toJSON` writes it.
#[derive(Serialize, Deserialize)]
pub struct Subscription {
    pub endpoint: String,
    pub keys: SubscriptionKeys,
}

#[derive(Serialize, Deserialize)]
pub struct SubscriptionKeys {
    pub p256dh: String,
    pub auth: String,
}

/// What a notification holds.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PushMessage {
    pub title: String,
    pub body: String,
    pub table: String,
}
