//! The bodies and answers of the routes about keys, which only a server has.
#![expect(missing_docs, reason = "the protocol's manual explains them")]

use parlour_sitting::Millis;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct OwnerProof {
    pub secret: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Ownership {
    pub owner: bool,
}

/// The key in this browser's cookie.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct KeptKey {
    pub key: Option<String>,
}

/// What the asking device is called in its person's list, and the code or recovery secret that it shows.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct DeviceRequest {
    pub name: Option<String>,
    pub code: Option<String>,
}

/// What another device needs to become this person's.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LinkCode {
    pub code: String,
    pub link: String,
    /// The link as a QR code.
    pub svg: String,
    /// For how long it holds; a recovery link holds until it is replaced or unlinked.
    pub valid_ms: Option<Millis>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DeviceList {
    pub devices: Vec<DeviceEntry>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DeviceEntry {
    pub id: String,
    /// None for the recovery link.
    pub name: Option<String>,
    pub linked_ms: i64,
    /// Whether it is the one that asks.
    pub this: bool,
    /// Whether unlinking it ends the recovery link too.
    pub knows_recovery: bool,
}
