//! What to play, and why.

use std::fmt::Display;

use serde::Serialize;

/// The best way found to finish a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hint {
    /// The rest of the turn, in order.
    pub actions: Vec<String>,
    /// Why, in plain words.
    pub reason: String,
    /// Whether nothing is proven to be better.
    pub exact: bool,
}

/// Actions to step through, and what they achieve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "SuggestedLine"))]
#[non_exhaustive]
pub struct Line {
    /// The actions, in order. In Four-in-a-Row, the opponent's replies are among them.
    pub actions: Vec<String>,
    /// What they achieve, in plain words.
    pub reason: String,
}

impl Line {
    pub(crate) fn new(actions: &[impl Display], reason: String) -> Self {
        Self { actions: notation(actions), reason }
    }
}

pub(crate) fn notation(actions: &[impl Display]) -> Vec<String> {
    actions.iter().map(ToString::to_string).collect()
}
