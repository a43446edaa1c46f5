//! Tournaments, ratings and outside bots for Parlour.
//!
//! [`Settings`] say which games there are, a [`Run`] plays them, and a [`Report`] rates the players.
//! [`opponent`] seats a level or a program at any other table.
//!
//! ```
//! use parlour_arena::{Run, Settings, Tournament};
//! use parlour_core::Options;
//!
//! let four = parlour_catalog::game("four")?;
//! let mut settings = Settings::new(four, &Options::default(), &["medium", "random"])?;
//! settings.games = 10;
//! let report = Run::default().play(&Tournament::new(four, settings)?, |_progress| {})?;
//! assert!(report.players()[0].elo > report.players()[1].elo);
//! println!("{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod context;
mod error;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod game;
mod learners;
mod openings;
mod opponent;
mod program;
mod report;
mod run;
mod running_sprt;
mod saved;
mod schedule;
mod settings;
mod shard;
mod statistics;
mod summary;
mod tournament;
mod ugi;

pub use check::Checkup;
pub use error::{ArenaError, OpponentError};
pub use openings::Openings;
pub use opponent::{is_program, opponent};
pub use program::{join_command, kill_programs};
pub use report::{GameLinks, PAGE_POLICY, Page, Report, Standing, WithoutLuck};
pub use run::{Progress, Run};
pub use saved::{WatchedRun, merge};
pub use settings::Settings;
pub use shard::Shard;
pub use statistics::Sprt;
pub use tournament::Tournament;
pub use ugi::serve_ugi;
