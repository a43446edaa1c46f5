//! The coach of Qwirkle. It judges a turn from its player's own view, never from the other hands.

mod forecast;
#[cfg(feature = "workshop")]
mod practice;
mod puzzles;
pub(crate) mod reasons;
mod risks;
mod tutor;

pub(crate) use tutor::QwirkleTutor;
