//! Parlour by lines, for screen readers and scripts.

mod console;
mod game;
mod menu;
mod replay;

pub(crate) use console::Console;
pub(crate) use game::play;
pub(crate) use menu::menu;
pub(crate) use replay::replay;
