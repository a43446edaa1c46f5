//! Why the terminal could not do what was asked.

use std::io;

use parlour_catalog::UnknownName;
use parlour_core::{OptionError, ScriptError};
use parlour_store::StoreError;

/// Why a game could not be opened, or the terminal could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading from or writing to the terminal failed.
    #[error("the terminal failed")]
    Io(#[from] io::Error),
    /// The seats cannot be filled as asked.
    #[error("{0}")]
    Seat(String),
    /// The options were refused.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// The actions do not make a game.
    #[error(transparent)]
    Script(#[from] ScriptError),
    /// There is no such game.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The coach could not help.
    #[error(transparent)]
    Coach(#[from] parlour_coach::CoachError),
    /// The table said no.
    #[error(transparent)]
    Refused(#[from] parlour_sitting::Refusal),
    /// The game that followed this one is no longer stored.
    #[error("the rematch has been deleted")]
    RematchDeleted,
    /// A stored game could not be read.
    #[error(transparent)]
    Store(#[from] StoreError),
}
