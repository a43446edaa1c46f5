//! What results say about strength. The unit of evidence is the block, since its games share their luck.

mod elo;
mod matrix;
mod ratings;
mod score;
mod sprt;

pub(crate) use ratings::{Block, rate};
pub(crate) use score::Score;
pub use sprt::Sprt;
pub(crate) use sprt::{SprtState, Verdict};
