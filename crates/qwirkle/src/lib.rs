//! Qwirkle, on hexagons with power-ups or on the classic square grid: rules and opponents.
//!
//! ```
//! use parlour_core::{Options, Seat, Table};
//! use parlour_qwirkle::Qwirkle;
//!
//! let mut table = Table::<Qwirkle>::new(&Options::default(), 7)?;
//! table.settle();
//! let tile = table.view(Some(Seat::FIRST)).scene.hand[0];
//! table.play(Seat::FIRST, &format!("{tile}@0,0"))?;
//! table.play(Seat::FIRST, "done")?;
//!
//! let view = table.view(Some(Seat::SECOND));
//! assert_eq!(view.scores, [1, 0]);
//! assert_eq!(view.scene.bag_size, 59);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod board;
mod cell;
mod commentary;
mod encoding;
mod follow;
mod game;
mod imagine;
mod laid;
mod line;
mod notation;
mod opponents;
mod options;
mod position;
mod power_up;
mod practice;
mod referee;
mod refusal;
mod scene;
mod tile;
mod tiles;
mod turn;
mod turns;

pub use analysis::QwirkleAnalyser;
pub use board::Placement;
pub use cell::Cell;
pub use line::Line;
pub use notation::Action;
pub use opponents::OPPONENTS;
pub use options::{Rules, Scoring};
pub use power_up::{PowerUp, PowerUpCell};
pub use referee::{Ending, Phase, Qwirkle};
pub use refusal::Refusal;
pub use scene::{Fired, LastTurn, Scene, TurnSoFar, Undone};
pub use tile::{Colour, Shape, Tile};
pub use tiles::Tiles;
