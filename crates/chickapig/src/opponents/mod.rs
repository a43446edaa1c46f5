//! The computer opponents.

pub(crate) mod defenders;
mod easy;
mod levels;
mod medium;
pub(crate) mod v1;

pub use levels::OPPONENTS;
