//! A game explained, turn by turn.

pub(crate) mod judging;
pub(crate) mod report;
mod summary;
mod turns;
