//! The two names of a game: its number, and the id in its link.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// A game begun in the terminal has no link. Owners open it by this prefix and its number.
pub const TERMINAL_PREFIX: &str = "local-";

/// A stored game's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct GameId(pub(crate) u32);

impl GameId {
    /// The id of its table in the browser, given the `code` in its link if it has one.
    pub(crate) fn table_id(self, code: Option<String>) -> String {
        code.unwrap_or_else(|| format!("{TERMINAL_PREFIX}{self}"))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for GameId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().map(Self)
    }
}
