//! A game explained, turn by turn.

mod findings;
pub(crate) mod judging;
mod lessons;
mod remarks;
pub(crate) mod report;
mod summary;
pub(crate) mod turns;
