//! Tournaments, ratings and outside bots for Parlour.

mod opponent;
mod program;
pub mod simulation;
mod ugi;

pub use opponent::{OpponentError, is_program, opponent};
pub use program::kill_programs;
