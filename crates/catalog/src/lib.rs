//! Parlour's games and opponents, listed by name.
//!
//! This is the one place where a game's type is erased. Everything above it works with [`AnyTable`],
//! [`AnyView`] and [`Computer`], and a drawing gets its typed view back with [`typed`](trait.AnyView.html#method.typed).
//! [`analyse`], [`hint`], [`review`] and [`Puzzle`] are the coach's, for whichever game they are given.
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
mod analyser;
mod bot;
mod game;
mod list;
mod opponent;
mod progress;
mod puzzle;
mod solvable;
mod study;
mod table;
mod task;
#[cfg(feature = "ts")]
mod typescript;
mod unknown;
mod view;
mod what_if;

pub use adaptive::Adaptive;
pub use analyser::{AnyAnalyser, Listable};
pub use bot::{AnyBot, Computer, Forfeit};
pub use game::{AnyGame, Listing, MAX_LEVEL_NODES, OpponentInfo};
#[cfg(feature = "ts")]
pub use list::view_declarations;
pub use list::{GameVisitor, game, games, replay, visit_games};
pub use opponent::{OpponentSpec, Program, Protocol};
pub use progress::{Progress, PuzzleLog, PuzzleResult};
pub use puzzle::Puzzle;
pub use solvable::{Columns, columns, continues};
pub use study::{analyse, hint, judge, pasted, position, retry, review};
pub use table::AnyTable;
pub use task::{AnyPuzzles, Attempt};
#[cfg(feature = "ts")]
pub use typescript::Declarations;
pub use unknown::UnknownName;
pub use view::AnyView;
pub use what_if::{Depth, TriedTurn, TryVerdict, what_if};

/// Keeps the erased traits free to grow, since nobody else can implement them.
mod sealed {
    pub trait Sealed {}
}
