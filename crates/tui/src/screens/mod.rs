//! One file for each screen.

pub(crate) mod analysis;
pub(crate) mod colours;
mod games;
mod help;
pub(crate) mod lesson;
pub(crate) mod menu;
mod new_game;
pub(crate) mod play;
pub(crate) mod puzzle;
mod puzzles;
mod record;
pub(crate) mod replay;
pub(crate) mod review;
mod showcase;
mod simulate;
