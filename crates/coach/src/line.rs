//! A way to play, with its reason.

use serde::Serialize;

/// Actions to step through, and what they achieve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "SuggestedLine"))]
#[non_exhaustive]
pub struct Line {
    /// The actions, in order. The rivals' replies may be among them.
    pub actions: Vec<String>,
    /// What they achieve, in plain words.
    pub reason: String,
}
