//! The database as a file: where it is, who may read it, and connecting to it safely.

mod backup;
mod locality;

use std::ffi::OsString;
use std::fmt::{Display, Write};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use tempfile::TempPath;

use crate::error::StoreError;
use crate::schema::{APPLICATION_ID, MIGRATIONS};

/// How long to wait for another copy's write.
const PATIENCE: Duration = Duration::from_secs(3);
/// The endings of the names of the database, and of the files that SQLite keeps beside it.
const PARTS: [&str; 4] = ["", "-wal", "-journal", "-shm"];

/// Where Parlour keeps its data: `PARLOUR_HOME`, or else the platform's data folder.
pub fn data_folder() -> Result<PathBuf, StoreError> {
    match std::env::var_os("PARLOUR_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Ok(home.into()),
        None => etcetera::base_strategy::choose_native_strategy()
            .map(|strategy| strategy.data_dir().join("parlour"))
            .map_err(|_| StoreError::NoHome),
    }
}

/// A database file, which need not exist yet. A [`Store`](crate::Store) reads and writes the games in it.
pub struct Database {
    path: PathBuf,
    is_local: fn(&Path) -> bool,
}

impl Database {
    /// The one in the [`data_folder`].
    pub fn usual() -> Result<Self, StoreError> {
        Ok(Self::at(&data_folder()?.join("parlour.db")))
    }

    /// The one at `path`.
    pub fn at(path: &Path) -> Self {
        // To SQLite, `:memory:` and `file:x` would mean something else. And its own files lie beside a link's target.
        let real = if path.is_symlink() { path.canonicalize() } else { std::path::absolute(path) };
        Self { path: real.unwrap_or_else(|_| path.to_owned()), is_local: locality::is_local }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn beside(&self, ending: &str) -> PathBuf {
        let mut name = OsString::from(&self.path);
        name.push(ending);
        name.into()
    }

    pub(crate) fn exists(&self) -> Result<bool, StoreError> {
        match fs::metadata(&self.path) {
            Ok(_) => Ok(true),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(false),
            Err(error) => Err(self.unreadable(error)),
        }
    }

    /// An empty file beside it that only its owner can read, and that is gone unless it is given a name.
    fn draft(&self) -> Result<TempPath, StoreError> {
        let draft =
            tempfile::Builder::new().prefix(".parlour-").suffix(".partial").tempfile_in(self.folder());
        Ok(draft.map_err(|error| self.unwritable(error.kind()))?.into_temp_path())
    }

    fn make_folder(&self) -> Result<(), StoreError> {
        fs::create_dir_all(self.folder())
            .map_err(|error| StoreError::Unwritable { path: self.folder().into(), reason: error.to_string() })
    }

    /// The file whose lock says that the database is in use. It is not the database itself, since closing any
    /// handle to that would drop SQLite's locks.
    fn lock_file(&self) -> io::Result<File> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.read(true).write(true).create(true).truncate(false).open(self.beside("-lock"))
    }

    /// No backup is restored over it while this is kept. Where nothing can be written or locked, that goes without.
    pub(crate) fn claim(&self) -> Option<File> {
        self.lock_file().ok().filter(|file| file.lock_shared().is_ok())
    }

    /// It holds every hand and seed. SQLite gives the files that it adds later the same mode.
    pub(crate) fn keep_private(&self) {
        #[cfg(unix)]
        for part in PARTS.map(|ending| self.beside(ending)) {
            use std::os::unix::fs::PermissionsExt;
            let mode = fs::metadata(&part).map_or(0, |file| file.permissions().mode());
            if mode & 0o077 != 0 {
                let _ = fs::set_permissions(part, fs::Permissions::from_mode(mode & 0o700));
            }
        }
    }

    /// Connects to a file that exists, and gives its schema version: 0 if it is still empty.
    pub(crate) fn connect_to_read(&self) -> Result<(Connection, usize), StoreError> {
        match self.connect() {
            // In a read-only folder SQLite cannot make its log, and then nobody is writing either.
            Err(StoreError::Unwritable { .. }) if !self.has_log() => {
                let connection = self.explain(open_immutable(&self.path))?;
                self.version(&connection).map(|version| (connection, version))
            }
            connected => connected,
        }
    }

    /// Makes the file if there is none, checks it, and connects so that each commit survives a power cut.
    pub(crate) fn connect_to_write(&self) -> Result<Connection, StoreError> {
        if !self.exists()? {
            self.make_folder()?;
            // Another copy may be first. Where this way is not to be had, SQLite makes the file.
            let _ = self.draft()?.persist_noclobber(&self.path);
        }
        let (connection, _) = self.connect()?;
        self.check(&connection, "quick_check")?;
        self.keep_private();
        if (self.is_local)(self.folder()) {
            self.explain(set_journal_mode(&connection, "WAL"))?;
        }
        // On macOS, a plain fsync leaves the data in the drive's cache.
        self.explain(connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"))?;
        // Room for the pages of all of a server's running games, in the cache (in KiB) and between checkpoints.
        self.explain(
            connection.execute_batch("PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 4000"),
        )?;
        self.explain(connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false))?;
        Ok(connection)
    }

    fn connect(&self) -> Result<(Connection, usize), StoreError> {
        if !(self.is_local)(self.folder()) {
            self.leave_write_ahead_log()?;
        }
        let connection = self.open()?;
        self.version(&connection).map(|version| (connection, version))
    }

    /// The write-ahead log has its index in shared memory, which machines cannot share, so over a network
    /// SQLite advises its rollback journal. An exclusive connection reads a log without that index.
    fn leave_write_ahead_log(&self) -> Result<(), StoreError> {
        let alone = self.open()?;
        self.explain(alone.execute_batch("PRAGMA locking_mode = EXCLUSIVE"))?;
        self.version(&alone)?;
        self.explain(set_journal_mode(&alone, "DELETE"))
    }

    fn open(&self) -> Result<Connection, StoreError> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
            | OpenFlags::SQLITE_OPEN_CREATE
            | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = self.explain(Connection::open_with_flags(&self.path, flags))?;
        self.explain(connection.busy_timeout(PATIENCE))?;
        connection.set_prepared_statement_cache_capacity(64);
        // Closing would fold the log into a file that may yet turn out to be damaged or newer.
        self.explain(connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, self.has_log()))?;
        Ok(connection)
    }

    /// Whether changes wait in the write-ahead log, as they do after a crash.
    fn has_log(&self) -> bool {
        fs::metadata(self.beside("-wal")).is_ok_and(|log| log.len() > 0)
    }

    /// The schema version of a file that this release may use; 0 if it is still empty.
    fn version(&self, connection: &Connection) -> Result<usize, StoreError> {
        let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                     FROM pragma_application_id, pragma_user_version";
        let header: (i32, u32, u32) = self.explain(connection.query_row(query, [], |row| row.try_into()))?;
        match header {
            (0, 0, 0) => Ok(0),
            (APPLICATION_ID, version @ 1.., _) if version as usize <= MIGRATIONS.len() => {
                Ok(version as usize)
            }
            (APPLICATION_ID, version @ 1.., _) => Err(StoreError::Newer { path: self.path.clone(), version }),
            _ => Err(self.damaged("it is another program's database")),
        }
    }

    /// Runs one of SQLite's checks.
    fn check(&self, connection: &Connection, pragma: &str) -> Result<(), StoreError> {
        let verdict: String =
            self.explain(connection.query_row(&format!("PRAGMA {pragma}(1)"), [], |row| row.get(0)))?;
        if verdict == "ok" { Ok(()) } else { Err(self.damaged(verdict.lines().last().unwrap_or_default())) }
    }

    fn damaged(&self, reason: &str) -> StoreError {
        StoreError::Damaged { path: self.path.clone(), reason: reason.to_owned() }
    }

    fn unreadable(&self, reason: impl Display) -> StoreError {
        StoreError::Unreadable { path: self.path.clone(), reason: reason.to_string() }
    }

    fn unwritable(&self, reason: impl Display) -> StoreError {
        StoreError::Unwritable { path: self.path.clone(), reason: reason.to_string() }
    }

    pub(crate) fn explain<T>(&self, result: rusqlite::Result<T>) -> Result<T, StoreError> {
        result.map_err(|error| StoreError::from_sqlite(&error, &self.path))
    }
}

fn open_immutable(path: &Path) -> rusqlite::Result<Connection> {
    let mut uri = "file:".to_owned();
    for byte in path.as_os_str().as_encoded_bytes() {
        let _ = write!(uri, "%{byte:02X}");
    }
    let flags =
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(uri + "?immutable=1", flags)
}

fn set_journal_mode(connection: &Connection, mode: &str) -> rusqlite::Result<()> {
    let give_up = Instant::now() + PATIENCE;
    loop {
        // SQLite does not wait for the lock that this switch needs, and two copies may start together.
        match connection.pragma_update(None, "journal_mode", mode) {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && Instant::now() < give_up =>
            {
                std::thread::sleep(Duration::from_millis(5));
            }
            result => return result,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::migrate;

    #[test]
    fn in_a_network_folder_no_memory_is_shared_and_the_log_of_a_crash_is_taken_in() {
        let folder = tempfile::TempDir::new().unwrap();
        let file = |is_local| Database { is_local, ..Database::at(&folder.path().join("parlour.db")) };
        let (local, remote) = (file(|_| true), file(|_| false));
        let mut crashed = local.connect_to_write().unwrap();
        migrate(&mut crashed).unwrap();
        crashed.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
        drop(crashed);
        fs::remove_file(local.beside("-shm")).unwrap();
        assert!(local.has_log());

        let (reader, version) = remote.connect_to_read().unwrap();
        let writer = remote.connect_to_write().unwrap();
        writer.execute("INSERT INTO settings VALUES ('colour', 'teal')", []).unwrap();
        let colour: String = reader.query_row("SELECT value FROM settings", [], |row| row.get(0)).unwrap();
        assert_eq!((version, colour.as_str()), (MIGRATIONS.len(), "teal"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "only the database is there");
    }
}
