//! What to play, and why.

use std::fmt::Display;

use serde::Serialize;

use crate::facts::english::paragraph;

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

/// Actions and the facts about them, before they are put into words.
pub(crate) struct Advice<A, F> {
    pub(crate) actions: Vec<A>,
    pub(crate) facts: Vec<F>,
}

impl<A: Display, F: Display> Advice<A, F> {
    pub(crate) fn line(&self) -> Line {
        Line { actions: notation(&self.actions), reason: paragraph(&self.facts) }
    }

    pub(crate) fn hint(&self, exact: bool) -> Hint {
        let Line { actions, reason } = self.line();
        Hint { actions, reason, exact }
    }
}

pub(crate) fn notation(actions: &[impl Display]) -> Vec<String> {
    actions.iter().map(ToString::to_string).collect()
}
