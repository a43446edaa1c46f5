//! The computer's levels.

mod draws;
mod easy;
mod endgame;
pub(crate) mod evaluation;
mod features;
mod inference;
#[cfg(feature = "tuning")]
mod learning;
mod levels;
mod medium;
mod minimax;
#[cfg_attr(not(feature = "tuning"), expect(unreachable_pub, reason = "only `tuning` exports the network"))]
mod network;
mod outlook;
mod planner;
pub(crate) mod search;
#[cfg(feature = "tuning")]
pub mod tuning;
mod v1;
mod weights;

pub use levels::OPPONENTS;
