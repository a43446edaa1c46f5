//! Whole turns, their value, and the search that ranks them.

mod analyser;
pub(crate) mod beam;
pub(crate) mod bytes;
pub(crate) mod costs;
mod deepening;
pub(crate) mod features;
pub(crate) mod judge;
pub(crate) mod lookahead;
pub(crate) mod network;
pub(crate) mod race;
pub(crate) mod routes;

pub use analyser::ChickapigAnalyser;
