//! What to play, and why.

use std::fmt::Display;

use parlour_catalog::AnyView;
use parlour_core::{Stop, ToMove};
use serde::Serialize;

use crate::CoachError;
use crate::coach::COACHES;

/// The best way found to finish a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

/// A hint for the seat that acts, from its view alone. Raising `stop` brings a worse hint at once.
pub fn hint(view: &dyn AnyView, stop: &Stop) -> Result<Hint, CoachError> {
    match view.to_move() {
        ToMove::Over => Err(CoachError::Over),
        ToMove::Seat(seat) if view.seat() == Some(seat) => {
            COACHES.iter().find_map(|coach| coach.hint(view, stop)).ok_or(CoachError::Unsupported)
        }
        _ => Err(CoachError::NotToMove),
    }
}
