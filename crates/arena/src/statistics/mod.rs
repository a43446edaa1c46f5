//! What results say about strength. The unit of evidence is the block, since its games share their luck.

mod elo;
mod matrix;
mod ratings;
mod sprt;

pub(crate) use elo::Z_95;
pub(crate) use ratings::{Block, rate};
pub use sprt::Sprt;
pub(crate) use sprt::{SprtState, Verdict};
