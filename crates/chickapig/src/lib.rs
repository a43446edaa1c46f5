//! Chickapig: two players race six sliding chickapigs each through a gate in the far fence.
//!
//! A [`Player`] holds a score, the [`Board`] holds the pieces, and the [`Referee`] alone changes either.
//! Screens and bots read a [`Scene`].
//!
//! ```
//! use parlour_chickapig::{Chickapig, Direction};
//! use parlour_core::{Options, Seat, Table};
//!
//! let mut table = Table::<Chickapig>::new(&Options::default(), 1)?;
//! table.apply_all("roll:2 f1-h1")?;
//!
//! let scene = table.view(Some(Seat::FIRST)).scene;
//! let refusal = scene.aim("h1".parse()?, Direction::Right).unwrap_err();
//! assert_eq!(refusal.to_string(), "the chickapig on h1 cannot move right: the chickapig on i1 is in the way");
//!
//! let home = scene.aim("h1".parse()?, Direction::Up)?;
//! table.play(Seat::FIRST, &home.to_string())?;
//! assert_eq!(table.view(None).scores, [1, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod board;
mod commentary;
mod encoding;
mod game;
mod notation;
mod opponents;
mod options;
mod piece;
mod player;
mod position;
mod practice;
mod random;
mod referee;
mod refusal;
mod scene;
mod sealing;
mod square;
mod square_set;
#[cfg(test)]
mod tests;

pub use analysis::ChickapigAnalyser;
pub use board::Board;
pub use notation::{Action, Move};
pub use opponents::OPPONENTS;
pub use piece::{Kind, Piece};
pub use player::Player;
pub use referee::Referee;
pub use refusal::Refusal;
pub use scene::Scene;
pub use square::{Direction, Square};

/// The game, as a [`parlour_core::Game`].
pub type Chickapig = Referee;
