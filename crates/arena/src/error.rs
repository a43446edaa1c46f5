//! What can go wrong with an opponent or a tournament.

use std::io;
use std::path::{Path, PathBuf};

use parlour_catalog::UnknownName;
use parlour_core::text::{excerpt, printable};
use thiserror::Error;

/// Why an opponent cannot be seated.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum OpponentError {
    /// The game has no such level.
    #[error("{0} (a program is written bot:COMMAND or py:FILE)")]
    Unknown(UnknownName),
    /// Nothing follows `bot:` or `ugi:`.
    #[error("a command must follow the colon, as in \"bot:python3 starter.py\"")]
    NoCommand,
    /// The command cannot be split into words.
    #[error("a quote is left open in the command {}", excerpt(.0))]
    OpenQuote(String),
    /// A level cannot take the file of weights after its `@`.
    #[error("cannot play with the weights in '{}': {reason}", shown(path))]
    #[non_exhaustive]
    Weights {
        /// The file.
        path: PathBuf,
        /// What is wrong with it, or with the level.
        reason: String,
    },
    /// A word for a UGI engine's options or margin is not well formed.
    #[error("write option.NAME=VALUE, or timemargin=MS up to an hour, and not '{}'", excerpt(.0))]
    EngineSetting(String),
    /// A Kaggle submission cannot be unpacked, or has no `main.py`.
    #[error("cannot seat the submission '{}': {}", shown(path), printable(&reason.to_string()))]
    #[non_exhaustive]
    Submission {
        /// Its folder or archive.
        path: PathBuf,
        /// What is wrong with it.
        reason: io::Error,
    },
    /// `ugi:` was used for another game.
    #[error("UGI engines play only Four-in-a-Row; seat this program with bot:COMMAND")]
    NotFour,
    /// The system would not run the program.
    #[error("cannot start '{}': {reason}{}", excerpt(program), start_hint(reason))]
    #[non_exhaustive]
    Start {
        /// The command's first word.
        program: String,
        /// What the system said.
        reason: io::Error,
    },
    /// Nothing follows `py:` or `kaggle:`.
    #[error("a file must follow the colon, as in py:mybot.py")]
    NoFile,
    /// What follows `py:` or `kaggle:` is not a file.
    #[error("there is no Python file '{}'", printable(.0))]
    MissingFile(String),
    /// The interpreter of this name is not there.
    #[error("there is no '{}' to run a Python file with; install Python, or name it in PARLOUR_PYTHON", printable(.0))]
    NoPython(String),
    /// `kaggle:` was used for another game.
    #[error("Kaggle's agents play only Four-in-a-Row; for another game write choose(view), and use py:FILE")]
    NotConnectX,
}

fn start_hint(reason: &io::Error) -> &'static str {
    match reason.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => {
            "; name a script after its interpreter, as in \"python3 bot.py\", and a program by its path, as in \"./bot\""
        }
        _ => "",
    }
}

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
