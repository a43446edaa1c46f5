//! The computer opponents.

mod beam;
mod easy;
mod evaluation;
pub(crate) mod hard;
mod medium;
mod planner;
mod race;
pub(crate) mod routes;
#[cfg(feature = "tuning")]
pub mod tuning;
#[cfg_attr(not(feature = "tuning"), expect(unreachable_pub, reason = "only `tuning` exports the weights"))]
mod weights;

use parlour_core::Opponent;

use crate::Chickapig;
use planner::Planner;

/// The levels, weakest first.
pub const OPPONENTS: &[Opponent<Chickapig>] = &[
    Opponent::new("easy", "makes one greedy move at a time", || Box::new(easy::Easy)),
    Opponent::new("medium", "plans its whole turn, with haybales as stoppers", || {
        Box::new(Planner::new(medium::plan))
    }),
    Opponent::new("hard", "looks ahead over your roll, and defends", || Box::new(Planner::new(hard::plan))),
];
