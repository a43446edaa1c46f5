//! What games draw on from outside: the time, seeds, and a store that may fail while play goes on.

use std::fmt::Display;
use std::time::Duration;

use parlour_core::Rng;
use parlour_sitting::Millis;
use parlour_store::{Change, Saved, Store, StoreError};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::canvas::Message;
use crate::look::WARNING;
use crate::words::sentence;

/// How often an open game or list looks for what other programs have stored.
pub(crate) const WATCH: Duration = Duration::from_millis(250);

pub(crate) struct Library {
    store: Option<Store>,
    open: fn() -> Result<Store, StoreError>,
    warning: Option<String>,
    pub(crate) clock: fn() -> Millis,
    /// What the user gave, to repeat a run.
    pub(crate) seed: Option<u64>,
}

impl Library {
    /// Each use tries `open` again until it works.
    pub(crate) fn new(open: fn() -> Result<Store, StoreError>, seed: Option<u64>) -> Self {
        Self { store: None, open, warning: None, clock: parlour_store::now, seed }
    }

    pub(crate) fn now(&self) -> Millis {
        (self.clock)()
    }

    pub(crate) fn seed_or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(Rng::fresh_seed)
    }

    pub(crate) fn store(&mut self) -> Result<&mut Store, StoreError> {
        match &mut self.store {
            Some(store) => Ok(store),
            closed => Ok(closed.insert((self.open)()?)),
        }
    }

    /// Reads from the store. A failure becomes the [warning](Self::warning).
    pub(crate) fn read<T, E: Display>(&mut self, read: impl FnOnce(&mut Store) -> Result<T, E>) -> Option<T> {
        let store = self.store().map_err(|error| error.to_string());
        let result = store.and_then(|store| read(store).map_err(|error| error.to_string()));
        result.map_err(|error| self.warning = Some(unsaved(error))).ok()
    }

    /// Writes to the store. A success lifts the warning.
    pub(crate) fn write<T, E: Display>(
        &mut self,
        write: impl FnOnce(&mut Store) -> Result<T, E>,
    ) -> Option<T> {
        self.read(write).inspect(|_| self.warning = None)
    }

    /// Stores a sitting. Any failure but a conflict becomes the warning.
    pub(crate) fn save(&mut self, change: &Change) -> Result<Saved, StoreError> {
        let saved = self.store().and_then(|store| store.save_sitting(change));
        self.warning =
            saved.as_ref().err().filter(|error| !matches!(error, StoreError::Conflict(_))).map(unsaved);
        saved
    }

    /// Whether another program has written to the store since `seen`, which is brought up to date.
    pub(crate) fn has_changed(&mut self, seen: &mut Option<i64>) -> bool {
        let version = self.store().and_then(Store::outside_changes).ok();
        std::mem::replace(seen, version) != version
    }

    /// Why nothing is being saved, if so.
    pub(crate) fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// The warning, for a screen.
    pub(crate) fn notice(&self) -> Option<Message> {
        self.warning().map(|warning| Message::new(sentence(warning), WARNING))
    }

    /// What was remembered under `key`, if it can still be read.
    pub(crate) fn recall<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        serde_json::from_str(&self.read(|store| store.setting(&setting_key(key)))??).ok()
    }

    pub(crate) fn remember(&mut self, key: &str, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("settings are plain data");
        self.write(|store| store.set_setting(&setting_key(key), &json));
    }
}

fn unsaved(error: impl Display) -> String {
    format!("nothing is being saved: {error}")
}

fn setting_key(key: &str) -> String {
    format!("terminal.{key}")
}
