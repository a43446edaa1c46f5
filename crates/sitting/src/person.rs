//! Whom seats belong to, and who is asking.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

const BY_LINK: &str = "by link";

/// Whom a seat belongs to: an opaque name, such as the hash of a browser's key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Holder(Arc<str>);

impl Holder {
    /// The holder with this name.
    pub fn new(name: &str) -> Self {
        Self(name.into())
    }

    /// Whoever owns the machine, and so holds the seats of games begun in its terminal.
    pub fn owner() -> Self {
        Self::new("owner")
    }

    /// Somebody who is never at the table, and whose turns come as copies of the game.
    pub(crate) fn by_link() -> Self {
        Self::new(BY_LINK)
    }

    pub(crate) fn is_by_link(&self) -> bool {
        self.as_str() == BY_LINK
    }

    /// Its name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Whoever is at one screen. By default a watcher, who can hold nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Person {
    /// The first is the one under which new seats are taken.
    holders: Vec<Holder>,
}

impl Person {
    /// Somebody who holds their seats as `holder`.
    pub fn new(holder: Holder) -> Self {
        Self { holders: vec![holder] }
    }

    /// The same person, who has the seats of `holder` too.
    #[must_use]
    pub fn also(mut self, holder: Holder) -> Self {
        if !self.is(&holder) {
            self.holders.push(holder);
        }
        self
    }

    /// Whether what `holder` has is theirs.
    pub fn is(&self, holder: &Holder) -> bool {
        self.holders.contains(holder)
    }

    /// All that they answer to, beginning with the one under which they take new seats.
    pub fn holders(&self) -> &[Holder] {
        &self.holders
    }
}
