//! The coach of Four-in-a-Row: exact where the solver can answer in time, and an estimate elsewhere.

mod analysis;
#[cfg(feature = "workshop")]
mod practice;
pub(crate) mod prospect;
mod puzzles;
mod reasons;
mod solving;
mod tutor;

use parlour_core::{Game, Options, Record, ScriptError, Table};
use parlour_four::Four;

pub use analysis::{Analysis, ColumnAnalysis, analyse, continues};
pub use prospect::Outcome;
pub(crate) use solving::FourTutor;

use crate::error::CoachError;

/// The record of Four-in-a-Row moves written elsewhere, such as `4453`, `4, 4, 5, 3` or `1. d d 2. e c`.
pub fn pasted(moves: &str, options: &Options) -> Result<Record, CoachError> {
    let mut table = Table::<Four>::new(options, 0).map_err(ScriptError::from)?;
    table.apply_all(moves)?;
    let mut record = Record::new(Four::NAME, table.options().clone());
    record.actions = table.record().actions;
    Ok(record)
}
