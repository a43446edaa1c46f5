//! The store, for a program that must go on when the store fails.

use std::fmt::Display;

use parlour_store::{Store, StoreError};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::canvas::Message;
use crate::look::WARNING;
use crate::words::sentence;

pub(crate) struct Library {
    store: Option<Store>,
    open: fn() -> Result<Store, StoreError>,
    warning: Option<String>,
}

impl Library {
    /// Each use tries `open` again until it works.
    pub(crate) fn new(open: fn() -> Result<Store, StoreError>) -> Self {
        Self { store: None, open, warning: None }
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
        result.map_err(|error| self.warning = Some(format!("nothing is being saved: {error}"))).ok()
    }

    /// Writes to the store. A success lifts the warning.
    pub(crate) fn write<T, E: Display>(
        &mut self,
        write: impl FnOnce(&mut Store) -> Result<T, E>,
    ) -> Option<T> {
        self.read(write).inspect(|_| self.warning = None)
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
        self.write(|store| remember(store, key, value));
    }
}

pub(crate) fn remember(store: &mut Store, key: &str, value: &impl Serialize) -> Result<(), StoreError> {
    store.set_setting(&setting_key(key), &serde_json::to_string(value).expect("settings are plain data"))
}

fn setting_key(key: &str) -> String {
    format!("terminal.{key}")
}
