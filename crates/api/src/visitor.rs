//! Whoever sent a request.

use std::sync::Arc;

use parlour_sitting::{Holder, Person};
use sha2::{Digest, Sha256};

use crate::problem::{Code, Problem};

/// SHA-256, in hexadecimal. Secrets are random, so they need no salt or stretching.
pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// Whoever sent a request.
#[derive(Clone, Debug)]
pub struct Visitor {
    /// The hash of the key that they showed.
    pub key: Option<Holder>,
    /// Whose that key is; a watcher without one.
    pub person: Person,
    /// What goes before `/t/ID` in a link that they will pass on.
    pub origin: Arc<str>,
}

impl Visitor {
    /// Somebody who has shown no key.
    pub fn anonymous(origin: &str) -> Self {
        Self { key: None, person: Person::default(), origin: origin.into() }
    }

    /// The hash of their key, for what needs one.
    pub fn key(&self) -> Result<&Holder, Problem> {
        self.key.as_ref().ok_or_else(|| Code::Key.because("this needs a key"))
    }

    /// The holder under which they take seats, which all their devices share.
    pub fn holder(&self) -> Result<&Holder, Problem> {
        self.key().map(|key| self.person.holders().first().unwrap_or(key))
    }

    /// Whether they own the machine, and so have the terminal's games.
    pub fn is_owner(&self) -> bool {
        self.person.is(&Holder::owner())
    }

    /// The address of a table.
    pub fn link(&self, table: &str) -> String {
        format!("{}/t/{table}", self.origin)
    }
}
