//! The computer opponents.

mod beam;
mod deepening;
mod defenders;
mod easy;
mod features;
pub(crate) mod hard;
mod judge;
#[cfg(feature = "tuning")]
mod learning;
mod levels;
mod lookahead;
mod medium;
#[cfg_attr(not(feature = "tuning"), expect(unreachable_pub, reason = "only `tuning` exports the network"))]
mod network;
mod planner;
mod race;
pub(crate) mod routes;
#[cfg(feature = "tuning")]
pub mod tuning;
mod v1;

pub use levels::OPPONENTS;
