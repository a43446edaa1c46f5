//! Whole turns and their value, for the one analysis.

mod analyser;
mod chances;
pub(crate) mod evaluation;
pub(crate) mod features;
mod inference;
pub(crate) mod network;
pub(crate) mod outlook;
pub(crate) mod weights;

pub use analyser::QwirkleAnalyser;
