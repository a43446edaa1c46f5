//! Pig, a tiny dice game that shows how a game is added to Parlour.
//!
//! ```
//! use parlour_core::{Options, Table};
//!
//! let mut table = Table::<parlour_pig::Pig>::new(&Options::default(), 0)?;
//! table.apply_all("roll:6 again roll:3 hold")?;
//! assert_eq!(table.view(None).scores, [9, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod mind;
mod rules;

pub use mind::{OPPONENTS, PigAnalyser};
pub use rules::{Action, Pig, Refusal};
