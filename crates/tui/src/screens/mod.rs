//! One file for each screen.

pub(crate) mod colours;
pub(crate) mod games;
pub(crate) mod help;
pub(crate) mod menu;
pub(crate) mod new_game;
pub(crate) mod play;
pub(crate) mod replay;
mod showcase;
mod simulate;
