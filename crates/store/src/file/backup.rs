//! Copying a database, and putting a copy back. Neither leaves half a file under a real name.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::ErrorCode;
use tempfile::TempPath;

use super::{Database, PARTS};
use crate::error::StoreError;

impl Database {
    /// Writes all that is stored to a new file, even while other programs are playing.
    pub fn backup(&self, copy: &Path) -> Result<(), StoreError> {
        let copy = Self::at(copy);
        // SQLite would take a log of that name for the copy's own.
        let require_room =
            || match PARTS.map(|ending| copy.beside(ending)).into_iter().find(|part| part.exists()) {
                Some(path) => Err(StoreError::Unwritable { path, reason: "it exists already".to_owned() }),
                None => Ok(()),
            };
        require_room()?;
        let draft = self.checked_draft_for(&copy)?;
        require_room()?;
        copy.take_over(draft).map_err(|error| copy.unwritable(error))
    }

    /// Checks `backup` and makes a copy of it this database. Gives the name under which any earlier one is kept.
    pub fn restore(&self, backup: &Path) -> Result<Option<PathBuf>, StoreError> {
        self.make_folder()?;
        let draft = Self::at(backup).checked_draft_for(self)?;
        let _lock = self.lock_out_others()?;
        let replace = || {
            let kept = self.path.exists().then(|| self.keep_aside(&draft)).transpose()?;
            for side_file in PARTS[1..].iter().map(|ending| self.beside(ending)) {
                match fs::remove_file(side_file) {
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    removed => removed?,
                }
            }
            self.take_over(draft).map(|()| kept)
        };
        replace().map_err(|error| self.unwritable(error))
    }

    /// A sound copy of this database, beside `target`.
    fn checked_draft_for(&self, target: &Self) -> Result<TempPath, StoreError> {
        let connected = if self.exists()? { Some(self.connect_to_read()?) } else { None };
        let (connection, _) = connected
            .filter(|&(_, version)| version > 0)
            .ok_or_else(|| self.unreadable("nothing has been stored there"))?;
        self.check(&connection, "integrity_check")?;
        let draft = target.draft()?;
        let name = draft.as_os_str().as_encoded_bytes();
        target.explain(connection.execute("VACUUM INTO CAST(? AS TEXT)", [name]))?;
        target.check(&Self::at(&draft).open()?, "quick_check")?;
        Ok(draft)
    }

    fn take_over(&self, draft: TempPath) -> io::Result<()> {
        File::options().write(true).open(&draft)?.sync_all()?;
        draft.persist(&self.path)?;
        // Not every system can open a folder.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn lock_out_others(&self) -> Result<File, StoreError> {
        let running = || StoreError::Running(self.path.clone());
        let lock = self.lock_file().map_err(|error| self.unwritable(error))?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(running());
        }
        // Any other program that has the file open, such as an earlier Parlour, holds one of SQLite's own locks.
        if self.exists()? {
            let probe = self.open()?;
            self.explain(probe.busy_timeout(Duration::ZERO))?;
            let alone = probe.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK");
            if alone.is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)) {
                return Err(running());
            }
        }
        Ok(lock)
    }

    /// Copies the file as it is, damaged or not, with any log that a crash has left. `heir` gets its owner.
    fn keep_aside(&self, heir: &Path) -> io::Result<PathBuf> {
        let mut names = (1..u32::MAX).map(|number| Self::at(&self.beside(&format!(".replaced-{number}"))));
        let kept = names.find(|name| !name.path.exists()).ok_or(ErrorKind::AlreadyExists)?;
        self.keep_private();
        for ending in PARTS[..3].iter().rev().filter(|ending| self.beside(ending).exists()) {
            let draft = self.draft().map_err(io::Error::other)?;
            io::copy(&mut File::open(self.beside(ending))?, &mut File::create(&draft)?)?;
            Self::at(&kept.beside(ending)).take_over(draft)?;
        }
        // A server's database is often restored by root.
        #[cfg(unix)]
        for file in [heir, &self.beside("-lock")] {
            use std::os::unix::fs::{MetadataExt, chown};
            let _ = fs::metadata(&self.path).and_then(|old| chown(file, Some(old.uid()), Some(old.gid())));
        }
        #[cfg(not(unix))]
        let _ = heir;
        Ok(kept.path)
    }
}
