//! What can go wrong with a tournament.

use std::io;
use std::path::{Path, PathBuf};

use parlour_core::text::printable;
use thiserror::Error;

use crate::OpponentError;

/// Why a tournament cannot be set up, played or merged.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// The settings do not make a tournament.
    #[error("{0}")]
    Settings(String),
    /// A player cannot be seated.
    #[error(transparent)]
    Opponent(#[from] OpponentError),
    /// A file cannot be read or written.
    #[error("{}: {reason}", shown(path))]
    #[non_exhaustive]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        reason: io::Error,
    },
    /// Saved results belong to another tournament.
    #[error("{} holds a different run: {difference}", shown(path))]
    #[non_exhaustive]
    Mismatch {
        /// The file of results.
        path: PathBuf,
        /// The first setting that differs.
        difference: String,
    },
    /// The results to merge do not cover the tournament.
    #[error(
        "{missing} of {total} games are missing, the first being game {first}; finish every shard and merge them all"
    )]
    #[non_exhaustive]
    Incomplete {
        /// How many games have no result.
        missing: usize,
        /// How many games the tournament has.
        total: usize,
        /// The number of the first game with no result.
        first: usize,
    },
}

impl ArenaError {
    pub(crate) fn settings(message: impl std::fmt::Display) -> Self {
        Self::Settings(message.to_string())
    }

    /// For `map_err` on anything done to `path`.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |reason| Self::File { path: path.to_owned(), reason }
    }

    pub(crate) fn bad_file(path: &Path, reason: impl Into<String>) -> Self {
        Self::at(path)(io::Error::other(reason.into()))
    }
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
