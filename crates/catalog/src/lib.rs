//! Parlour's games and opponents, listed by name.
//!
//! This is the one place where a game's type is erased. Everything above it works with [`AnyTable`],
//! [`AnyView`] and [`Computer`], and a drawing gets its typed view back with [`typed`](trait.AnyView.html#method.typed).
//!
//! ```
//! use parlour_core::Options;
//!
//! let game = parlour_catalog::game("four")?;
//! let mut table = game.table(&Options::default(), 1)?;
//! let mut computer = parlour_catalog::Computer::new(game.opponent("easy")?);
//! while let Some(seat) = table.to_move().seat() {
//!     let action = computer.decide(&*table.view(Some(seat)), table.thinking(seat))?;
//!     table.play(seat, &action)?;
//! }
//! assert!(table.winners().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adaptive;
mod bot;
mod game;
mod table;
mod view;

use parlour_core::text::{excerpt, suggest};
use parlour_core::{Record, ScriptError};
use thiserror::Error;

pub use adaptive::Adaptive;
pub use bot::{AnyBot, Computer, Forfeit};
pub use game::{AnyGame, Entry, OpponentInfo};
pub use table::AnyTable;
pub use view::AnyView;

static GAMES: &[&dyn AnyGame] = &[
    &Entry::new(parlour_chickapig::OPPONENTS),
    &Entry::new(parlour_qwirkle::OPPONENTS),
    &Entry::new(parlour_four::OPPONENTS),
];

/// Every game, in menu order.
pub fn games() -> &'static [&'static dyn AnyGame] {
    GAMES
}

/// The game with this name or title, in any letter case.
pub fn game(name: &str) -> Result<&'static dyn AnyGame, UnknownName> {
    let is_named =
        |game: &&dyn AnyGame| [game.name(), game.title()].iter().any(|n| n.eq_ignore_ascii_case(name.trim()));
    GAMES
        .iter()
        .copied()
        .find(is_named)
        .ok_or_else(|| UnknownName::new("game", name, GAMES.iter().map(|g| g.name())))
}

/// Replays a record of any game.
pub fn replay(record: &Record) -> Result<Box<dyn AnyTable>, ScriptError> {
    game(&record.game).map_err(|unknown| ScriptError::Mismatch(unknown.to_string()))?.replay(record)
}

/// A game or an opponent that the catalog does not list.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("there is no {kind} called '{name}'; {hint}")]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    hint: String,
}

impl UnknownName {
    fn new<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { kind, name: excerpt(name), hint: suggest(name, known) }
    }
}

/// Keeps the erased traits free to grow, since nobody else can implement them.
mod sealed {
    pub trait Sealed {}
}
