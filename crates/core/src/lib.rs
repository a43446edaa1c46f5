//! Games, views, bots, tables and records: what every Parlour game is made of.
//!
//! A key, a drag or a bot's reply becomes an action. The [`Table`] hands it to the [`Game`], which applies it
//! or says why not. The table keeps the [`Record`], and each seat gets its [`View`]. Chance is an action too,
//! so a game is its [`Options`] plus a list of actions.
//!
//! This crate knows no game and opens no file.
//!
//! ```
//! use parlour_core::{Options, Record};
//!
//! let record = Record::read(br#"{"version": 2, "game": "four", "actions": ["4", "4"]}"#)?;
//! assert_eq!(record.actions.len(), 2);
//! assert_eq!(record.options, Options::default());
//! # Ok::<(), parlour_core::RecordError>(())
//! ```

mod bot;
#[cfg(feature = "conformance")]
pub mod conformance;
mod encoding;
mod game;
mod history;
mod options;
mod position;
mod record;
mod rng;
mod sandbox;
mod seat;
mod table;
mod tally;
pub mod text;
mod traits;
mod view;

pub use bot::{Bot, NoWeights, Opponent, RandomBot, Stop, Thinking};
pub use encoding::{Encoding, Label, Plane, Symmetry};
pub use game::{Game, Start, perft};
pub use history::{Event, History};
pub use options::{OptionError, OptionSpec, OptionValues, Options, RuleSet};
pub use position::{Position, PositionError};
pub use record::file::RecordError;
pub use record::{Cause, Concession, Participant, RealTable, Record};
pub use rng::Rng;
pub use sandbox::{Sandbox, ViewError};
pub use seat::{Seat, ToMove, Winners};
pub use table::{PlayError, ScriptError, Table};
pub use tally::{Outcomes, Tally};
pub use traits::Traits;
pub use view::View;
