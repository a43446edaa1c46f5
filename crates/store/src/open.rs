//! Finding, checking and opening the database.

use std::fmt::{Display, Write};
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

use crate::error::StoreError;
use crate::schema::{APPLICATION_ID, MIGRATIONS, migrate};

const FILE_NAME: &str = "parlour.db";
/// How long to wait for another copy's write.
const PATIENCE: Duration = Duration::from_secs(3);

/// Where Parlour keeps its data: `PARLOUR_HOME`, or else the platform's data folder.
pub fn data_folder() -> Result<PathBuf, StoreError> {
    match std::env::var_os("PARLOUR_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Ok(home.into()),
        None => etcetera::base_strategy::choose_native_strategy()
            .map(|strategy| strategy.data_dir().join("parlour"))
            .map_err(|_| StoreError::NoHome),
    }
}

/// The games and settings in one SQLite file, which several programs may use at once.
///
/// Opening only reads. The file is checked, and made or upgraded, before the first write.
pub struct Store {
    path: PathBuf,
    connection: Connection,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The file had no tables when last seen, and an empty database in memory stands in for it.
    Missing,
    Readable,
    Writable,
}

impl Store {
    /// The store in the [`data_folder`].
    pub fn open_default() -> Result<Self, StoreError> {
        Self::open(&data_folder()?.join(FILE_NAME))
    }

    /// The store in the file at `path`, which need not exist yet.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let mut store = Self { path: path.to_owned(), state: State::Missing, ..Self::in_memory()? };
        store.look_for_file()?;
        Ok(store)
    }

    /// A store that is gone when it is dropped.
    pub fn in_memory() -> Result<Self, StoreError> {
        let path = PathBuf::from(":memory:");
        let connection =
            Connection::open_in_memory().and_then(|mut memory| migrate(&mut memory).map(|()| memory));
        let connection = connection.map_err(|error| StoreError::from_sqlite(&error, &path))?;
        Ok(Self { path, connection, state: State::Writable })
    }

    /// Checks the file and makes or upgrades it, as the first write would.
    pub fn prepare_to_write(&mut self) -> Result<(), StoreError> {
        if self.state == State::Writable {
            return Ok(());
        }
        if let Some(folder) = self.path.parent() {
            let unwritable = |error: std::io::Error| StoreError::Unwritable {
                path: folder.into(),
                reason: error.to_string(),
            };
            std::fs::create_dir_all(folder).map_err(unwritable)?;
        }
        let mut connection = self.connect(OpenFlags::SQLITE_OPEN_CREATE)?;
        self.version(&connection)?;
        let verdict: String =
            self.explain(connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)))?;
        if verdict != "ok" {
            return Err(self.damaged(verdict.lines().last().unwrap_or_default()));
        }
        self.explain(use_write_ahead_log(&connection).and_then(|()| migrate(&mut connection)))?;
        self.explain(connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false))?;
        (self.connection, self.state) = (connection, State::Writable);
        Ok(())
    }

    /// Writes all that is stored to a new file, even while other programs are playing.
    pub fn backup(&mut self, copy: &Path) -> Result<(), StoreError> {
        self.look_for_file()?;
        if self.state == State::Missing {
            let reason = "nothing has been stored there".to_owned();
            return Err(StoreError::Unreadable { path: self.path.clone(), reason });
        }
        let unwritable =
            |reason: &dyn Display| StoreError::Unwritable { path: copy.into(), reason: reason.to_string() };
        let name = copy.to_str().ok_or_else(|| unwritable(&"its name is not Unicode"))?;
        let file = File::create_new(copy).map_err(|error| unwritable(&error))?;
        let written = self.connection.execute("VACUUM INTO ?", [name]).map_err(|error| unwritable(&error));
        written.and_then(|_| file.sync_all().map_err(|error| unwritable(&error))).inspect_err(|_| {
            let _ = std::fs::remove_file(copy);
        })
    }

    /// A number that changes whenever another connection has written to the file.
    pub fn outside_changes(&mut self) -> Result<i64, StoreError> {
        self.read(|snapshot| snapshot.pragma_query_value(None, "data_version", |row| row.get(0)))
    }

    /// Runs `query` on one snapshot of the file.
    pub(crate) fn read<T>(
        &mut self,
        query: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.look_for_file()?;
        let result = self.connection.transaction().and_then(|snapshot| query(&snapshot));
        self.explain(result)
    }

    /// Runs `change` whole or not at all. When it returns, the change is on the disk.
    pub(crate) fn write<T>(
        &mut self,
        change: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.prepare_to_write()?;
        let result = self.connection.transaction_with_behavior(TransactionBehavior::Immediate).and_then(
            |transaction| {
                let value = change(&transaction)?;
                transaction.commit().map(|()| value)
            },
        );
        self.explain(result)
    }

    fn look_for_file(&mut self) -> Result<(), StoreError> {
        if self.state != State::Missing || !self.exists()? {
            return Ok(());
        }
        let mut connection = self.connect(OpenFlags::empty())?;
        // In a read-only folder SQLite cannot make its log, and then nobody is writing either.
        if matches!(self.version(&connection), Err(StoreError::Unwritable { .. })) && !self.has_log() {
            connection = self.explain(open_immutable(&self.path))?;
        }
        match self.version(&connection)? {
            0 => {}
            current if current == MIGRATIONS.len() => {
                (self.connection, self.state) = (connection, State::Readable);
            }
            _ => match self.prepare_to_write() {
                // An older file that cannot be upgraded is read from an upgraded copy.
                Err(StoreError::Unwritable { .. } | StoreError::Full(_)) => {
                    (self.connection, self.state) =
                        (self.explain(upgraded_copy(&connection))?, State::Readable);
                }
                upgraded => upgraded?,
            },
        }
        Ok(())
    }

    fn exists(&self) -> Result<bool, StoreError> {
        match std::fs::metadata(&self.path) {
            Ok(_) => Ok(true),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(false),
            Err(error) => Err(StoreError::Unreadable { path: self.path.clone(), reason: error.to_string() }),
        }
    }

    /// Whether changes wait in the write-ahead log, as they do after a crash.
    fn has_log(&self) -> bool {
        let mut log = self.path.clone().into_os_string();
        log.push("-wal");
        std::fs::metadata(log).is_ok_and(|log| log.len() > 0)
    }

    fn connect(&self, extra: OpenFlags) -> Result<Connection, StoreError> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX | extra;
        let connection = self.explain(Connection::open_with_flags(&self.path, flags))?;
        self.explain(connection.busy_timeout(PATIENCE))?;
        connection.set_prepared_statement_cache_capacity(64);
        // Closing would fold the log into a file that may yet turn out to be damaged or newer.
        self.explain(connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, self.has_log()))?;
        Ok(connection)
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

    fn damaged(&self, reason: &str) -> StoreError {
        StoreError::Damaged { path: self.path.clone(), reason: reason.to_owned() }
    }

    fn explain<T>(&self, result: rusqlite::Result<T>) -> Result<T, StoreError> {
        result.map_err(|error| StoreError::from_sqlite(&error, &self.path))
    }
}

fn upgraded_copy(older: &Connection) -> rusqlite::Result<Connection> {
    let mut copy = Connection::open_in_memory()?;
    Backup::new(older, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    migrate(&mut copy).map(|()| copy)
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

/// Lets readers and a writer work at once, and makes each commit survive a power cut.
fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
    let give_up = Instant::now() + PATIENCE;
    loop {
        // SQLite does not wait for the lock that this switch needs, and two copies may start together.
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && Instant::now() < give_up =>
            {
                std::thread::sleep(Duration::from_millis(5));
            }
            // On macOS, a plain fsync leaves the data in the drive's cache.
            result => {
                return result.and_then(|()| {
                    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
                });
            }
        }
    }
}
