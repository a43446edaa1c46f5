//! Parlour in the terminal: full screens, or plain lines for screen readers and scripts.
//!
//! A [`Terminal`] opens the menu, a game or a replay, and returns when the user leaves. A key or a click
//! becomes a command for the sitting; boards are drawn from views, and know no rules.
//!
//! ```
//! use parlour_core::Options;
//!
//! let game = parlour_catalog::game("four")?;
//! let mut table = game.table(&Options::default(), 1)?;
//! table.apply_all("445")?;
//! assert!(parlour_tui::position_text("four", table.view(None), &[]).contains(" .  .  .  X  X  .  ."));
//!
//! let setup = parlour_tui::Setup::new(game, &Options::default(), &["human:You".into(), "hard".into()], 1)?;
//! # let someone_is_here = false;
//! if someone_is_here {
//!     parlour_tui::Terminal::new().play(setup.with_retract(false))?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod board_view;
mod boards;
mod canvas;
mod chart;
mod drawing;
mod entry;
mod error;
mod form;
mod input;
mod job;
mod library;
pub mod listing;
mod look;
mod plain;
mod playback;
mod screens;
mod session;
mod setup;
mod stored_game;
mod terminal;
#[cfg(test)]
mod tests;
mod tty;
mod variations;
mod words;

use parlour_catalog::AnyView;
use parlour_core::Participant;

pub use error::Error;
pub use setup::Setup;
pub use stored_game::StoredGame;
pub use terminal::Terminal;

/// A position as ASCII lines, as `--plain` prints it. `players` may be empty.
///
/// # Panics
///
/// If `view` is not one of `game`.
pub fn position_text(game: &str, view: Box<dyn AnyView>, players: &[Participant]) -> String {
    board_view::BoardView::new(game, words::names(players, view.scores().len()), view).text(false)
}
