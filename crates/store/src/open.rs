//! Opening the store, and its transactions.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::error::StoreError;
use crate::file::Database;
use crate::schema::{MIGRATIONS, migrate};

/// The games and settings in one SQLite file, which several programs may use at once.
///
/// Opening only reads. The file is checked, and made or upgraded, before the first write.
pub struct Store {
    file: Database,
    connection: Connection,
    state: State,
    /// Dropped after the connection.
    claim: Option<File>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The file had no tables when last seen, and an empty database in memory stands in for it.
    Missing,
    Readable,
    Writable,
}

impl Store {
    /// The store in the [usual](Database::usual) file.
    pub fn open_default() -> Result<Self, StoreError> {
        Self::of(Database::usual()?)
    }

    /// The store in the file at `path`, which need not exist yet.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Self::of(Database::at(path))
    }

    fn of(file: Database) -> Result<Self, StoreError> {
        let mut store = Self { file, state: State::Missing, ..Self::in_memory()? };
        store.look_for_file()?;
        Ok(store)
    }

    /// A store that is gone when it is dropped.
    pub fn in_memory() -> Result<Self, StoreError> {
        let file = Database::at(Path::new("memory"));
        let mut connection = file.explain(Connection::open_in_memory())?;
        file.explain(migrate(&mut connection))?;
        Ok(Self { file, connection, state: State::Writable, claim: None })
    }

    /// Checks the file and makes or upgrades it, as the first write would.
    pub fn prepare_to_write(&mut self) -> Result<(), StoreError> {
        if self.state != State::Writable {
            let mut connection = self.file.connect_to_write()?;
            self.claim = self.file.claim();
            self.file.explain(migrate(&mut connection))?;
            (self.connection, self.state) = (connection, State::Writable);
        }
        Ok(())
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
        self.file.explain(result)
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
        self.file.explain(result)
    }

    fn look_for_file(&mut self) -> Result<(), StoreError> {
        if self.state != State::Missing || !self.file.exists()? {
            return Ok(());
        }
        self.claim = self.file.claim();
        let (connection, version) = self.file.connect_to_read()?;
        self.file.keep_private();
        match version {
            0 => {}
            current if current == MIGRATIONS.len() => {
                (self.connection, self.state) = (connection, State::Readable);
            }
            _ => match self.prepare_to_write() {
                // An older file that cannot be upgraded is read from an upgraded copy.
                Err(StoreError::Unwritable { .. } | StoreError::Full(_)) => {
                    (self.connection, self.state) =
                        (self.file.explain(upgraded_copy(&connection))?, State::Readable);
                }
                upgraded => upgraded?,
            },
        }
        Ok(())
    }
}

fn upgraded_copy(older: &Connection) -> rusqlite::Result<Connection> {
    let mut copy = Connection::open_in_memory()?;
    Backup::new(older, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    migrate(&mut copy).map(|()| copy)
}
