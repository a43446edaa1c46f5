//! The computer's levels.

mod easy;
mod hard;
mod medium;
mod perfect;

use parlour_core::Opponent;

use crate::Four;

/// The computer's levels, weakest first.
pub const OPPONENTS: &[Opponent<Four>] = &[
    Opponent::new("easy", "takes a win and often blocks", || Box::new(easy::Easy)),
    Opponent::new("medium", "looks four moves ahead", || Box::new(medium::Medium)),
    Opponent::new("hard", "searches deeply, on any board", || Box::new(hard::bot())),
    Opponent::new("perfect", "never makes a mistake", || Box::new(perfect::Perfect::default())),
];
