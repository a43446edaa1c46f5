//! The argument that names one game: a stored game's id or a record file, by default the latest game.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use parlour_catalog::AnyTable;
use parlour_core::Record;
use parlour_store::{GameId, Store};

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
    /// Its id, if it is a stored game.
    pub(crate) id: Option<GameId>,
}

impl Loaded {
    /// Whether it is a stored game in which the players still hide something from each other.
    pub(crate) fn keeps_secrets(&self) -> bool {
        self.id.is_some() && self.table.keeps_secrets()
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
    let loaded = replay(store.record(id)?).with_context(|| format!("game {id} is damaged"))?;
    Ok(Loaded { id: Some(id), ..loaded })
}

fn load_file(path: &Path) -> Result<Loaded> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    replay(Record::read(&bytes)?)
}

pub(crate) fn replay(record: Record) -> Result<Loaded> {
    Ok(Loaded { table: parlour_catalog::replay(&record)?, record, id: None })
}
