//! A game explained, turn by turn.

pub(crate) mod judging;
mod lessons;
pub(crate) mod report;
mod summary;
pub(crate) mod turns;
