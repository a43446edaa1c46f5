//! What a fault can teach, in a child's words.

use crate::english::listed;

/// A kind of fault. A game adds its own to those that any game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    /// A heading of a few words.
    pub title: &'static str,
    advice: &'static str,
}

impl Theme {
    /// A win on the spot was overlooked.
    pub const TAKE_THE_WIN: Self =
        Self::new("Take the win", "Before anything else, ask: can I win right now?");
    /// A rival's win was not stopped.
    pub const STOP_THE_WIN: Self = Self::new(
        "Stop their win",
        "Before you play, ask: can they win next turn? If they can, get in the way.",
    );
    /// No one thing is wrong with the turn.
    pub const LOOK_AHEAD: Self = Self::new(
        "Look ahead",
        "Try two or three ideas in your head. For each, ask: what will they do next?",
    );

    /// A heading, and the advice under it.
    pub const fn new(title: &'static str, advice: &'static str) -> Self {
        Self { title, advice }
    }

    /// The advice, for a fault in turn `number` and the same kind in the `others`.
    pub(crate) fn words(self, number: usize, others: &[usize]) -> String {
        let also = match others {
            [] => String::new(),
            [other] => format!(" It came up in turn {other} too."),
            [_, _] | [_, _, _] => format!(" It came up in turns {} too.", listed(others)),
            _ => format!(" It came up in {} other turns too.", others.len()),
        };
        format!("{} Try turn {number} again.{also}", self.advice)
    }
}
