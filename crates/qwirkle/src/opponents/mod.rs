//! The computer's levels.

mod easy;
mod levels;
mod medium;
mod v1;

pub use levels::OPPONENTS;
