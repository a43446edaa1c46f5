//! What can go wrong with the store, in words that say what to do.

use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;
use thiserror::Error;

use crate::id::GameId;

/// Why the store could not be read or written. Whatever was stored before is still there.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The platform names no folder for a user's data.
    #[error("there is no home folder to keep games in; set PARLOUR_HOME")]
    NoHome,
    /// The file or its folder cannot be made or written.
    #[error("cannot write to {}: {reason}", path.display())]
    #[non_exhaustive]
    Unwritable {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        reason: String,
    },
    /// The file cannot be looked for.
    #[error("cannot read {}: {reason}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        reason: String,
    },
    /// The disk has no room.
    #[error("the disk that holds {} is full", .0.display())]
    Full(PathBuf),
    /// Another program has held the file for too long.
    #[error("{} is locked by another program", .0.display())]
    Locked(PathBuf),
    /// The file cannot be replaced while it is open.
    #[error("{} is in use; stop every Parlour that has it open, and try again", .0.display())]
    Running(PathBuf),
    /// The file is not a sound Parlour database.
    #[error("{} is damaged or is not Parlour's ({reason}); it was left untouched", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A later release wrote the file.
    #[error("{} has format version {version}, from a newer Parlour; it was left untouched", path.display())]
    #[non_exhaustive]
    Newer {
        /// The file.
        path: PathBuf,
        /// Its schema version.
        version: u32,
    },
    /// No game has this id.
    #[error("there is no game {0}; `parlour games` lists them")]
    NoSuchGame(GameId),
    /// A stored game does not replay.
    #[error("game {id} is damaged: {reason}")]
    DamagedGame {
        /// The game.
        id: GameId,
        /// What is wrong with it.
        reason: String,
    },
    /// Another copy of Parlour has played on in this game since it was loaded.
    #[error("game {0} has been continued somewhere else")]
    Conflict(GameId),
    /// The game cannot be deleted yet.
    #[error("game {id} was not deleted: {reason}")]
    #[non_exhaustive]
    InUse {
        /// The game.
        id: GameId,
        /// Why not.
        reason: String,
    },
}

impl StoreError {
    pub(crate) fn from_sqlite(error: &rusqlite::Error, path: &Path) -> Self {
        let (path, reason) = (path.to_owned(), error.to_string());
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full(path),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked(path),
            Some(ErrorCode::SystemIoFailure) => {
                Self::Unwritable { path, reason: format!("{reason}; is the disk full?") }
            }
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                Self::Unwritable { path, reason }
            }
            _ => Self::Damaged { path, reason },
        }
    }
}
