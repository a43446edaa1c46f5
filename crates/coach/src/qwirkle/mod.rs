//! The coach of Qwirkle. It judges a turn from its player's own view, never from the other hands.

#[cfg(feature = "workshop")]
mod practice;
mod puzzles;
mod reasons;
mod tutor;

pub(crate) use tutor::QwirkleTutor;
