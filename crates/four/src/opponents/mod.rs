//! The computer's levels.

mod easy;
mod evaluation;
mod hard;
mod medium;
pub(crate) mod perfect;
pub(crate) mod position;
pub(crate) mod terrain;

use parlour_core::Opponent;

use crate::Four;

/// The computer's levels, weakest first.
pub const OPPONENTS: &[Opponent<Four>] = &[
    Opponent::new("easy", "takes a win and often blocks", || Box::new(easy::Easy)),
    Opponent::new("medium", "looks four moves ahead", || Box::new(medium::Medium)),
    Opponent::new("hard", "searches deeply, on any board", || Box::new(hard::Hard::default())),
    Opponent::new("perfect", "never makes a mistake", || Box::new(perfect::Perfect::default())),
];
