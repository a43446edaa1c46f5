//! Four-in-a-Row on any board: rules and opponents.
//!
//! ```
//! use parlour_core::{Options, Seat, Table, Winners};
//! use parlour_four::Four;
//!
//! let mut table = Table::<Four>::new(&Options::default(), 0)?;
//! table.apply_all("445566")?;
//! table.play(Seat::FIRST, "7")?;
//! assert_eq!(table.winners(), Some(Winners::only(Seat::FIRST)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod analysis;
mod bits;
mod board;
mod column;
mod columns;
mod commentary;
mod encoding;
mod game;
mod notation;
mod opponents;
mod options;
mod playout;
mod position;
mod practice;
mod reading;
mod referee;
mod refusal;
mod scene;
mod simulation;

pub use analysis::FourAnalyser;
pub use column::{Column, Slot};
pub use columns::{ColumnAnalysis, ColumnResult, Columns, columns, continues};
pub use opponents::OPPONENTS;
pub use reading::{Reader, Row, RowError, Rows};
pub use referee::Four;
pub use refusal::{BoardFault, Refusal};
pub use scene::Scene;

/// The only action is dropping a token into a column.
pub type Action = Column;
