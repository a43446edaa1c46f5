//! The computer's levels.

mod easy;
mod evaluation;
pub(crate) mod hard;
mod medium;
mod minimax;
mod planner;
#[cfg(feature = "tuning")]
pub mod tuning;
mod weights;

use parlour_core::Opponent;

use crate::Qwirkle;
use planner::Planner;

/// The levels, weakest first.
pub const OPPONENTS: &[Opponent<Qwirkle>] = &[
    Opponent::new("easy", "places the first tile that fits", || Box::new(easy::Easy)),
    Opponent::new("medium", "plays the turn that gains most now", || Box::new(Planner::new(medium::plan))),
    Opponent::new("hard", "counts tiles and looks turns ahead", || Box::new(Planner::new(hard::plan))),
];
