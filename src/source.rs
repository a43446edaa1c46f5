//! The argument that names one game: a stored game's id or a record file, by default the latest game.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use parlour_catalog::AnyTable;
use parlour_core::{Record, Seat};
use parlour_sitting::Command;
use parlour_store::{Change, GameId, Store, StoreError};
use parlour_tui::StoredGame;

use crate::failure::shown;

#[derive(Args)]
pub(crate) struct Source {
    /// A stored game's id, or a record file [default: the latest game]
    #[arg(value_name = "ID|FILE")]
    source: Option<PathBuf>,
}

/// A game that has been read and replayed.
pub(crate) struct Loaded {
    pub(crate) record: Record,
    pub(crate) table: Box<dyn AnyTable>,
    /// The table that it is played at, if it is a stored game.
    pub(crate) stored: Option<StoredGame>,
}

impl Loaded {
    /// Whose secrets may be shown while the game has any.
    pub(crate) fn viewer(&self) -> Option<Seat> {
        self.stored.as_ref().map_or_else(|| self.record.lone_person(), StoredGame::viewer)
    }

    /// Asks a stored game's table for leave to consult the coach, which may make it a helped game.
    pub(crate) fn ask(&self, command: Command) -> Result<()> {
        let Some(StoredGame { sitting: before, person, bookmark, .. }) = &self.stored else { return Ok(()) };
        let mut sitting = before.clone();
        let _ = sitting.apply(person, command, parlour_store::now())?;
        if sitting.terms() != before.terms() {
            match Store::open_default()?.save_sitting(&Change::Later { sitting, bookmark: *bookmark }) {
                // Nobody can play on in a folder that cannot be written.
                Ok(_) | Err(StoreError::Unwritable { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}

impl Source {
    /// The record file, if that is what was named. A bare number is an id; `./7` is a file.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.source.as_deref().filter(|_| self.id().is_none())
    }

    /// The id, if that is what was named.
    pub(crate) fn id(&self) -> Option<GameId> {
        self.source.as_ref()?.to_str()?.parse().ok()
    }

    pub(crate) fn load(&self) -> Result<Loaded> {
        if let Some(path) = self.file() {
            return load_file(path).with_context(|| shown(path));
        }
        let mut store = Store::open_default()?;
        let id = match self.id() {
            Some(id) => id,
            None => store.games(1)?.first().context("no game has been played yet")?.id,
        };
        load_stored(&mut store, id)
    }
}

pub(crate) fn load_stored(store: &mut Store, id: GameId) -> Result<Loaded> {
    let stored = StoredGame::load(id, store)?;
    Ok(Loaded {
        record: stored.sitting.record(),
        table: stored.sitting.table().boxed_clone(),
        stored: Some(stored),
    })
}

fn load_file(path: &Path) -> Result<Loaded> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    replay(match Record::read(&bytes) {
        Ok(record) => record,
        Err(refusal) => crate::episode::read(&bytes).ok_or(refusal)??,
    })
}

pub(crate) fn replay(record: Record) -> Result<Loaded> {
    Ok(Loaded { table: parlour_catalog::replay(&record)?, record, stored: None })
}
