//! The flag that starts a command from a position.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use parlour_catalog::{AnyGame, AnyTable};
use parlour_core::Position;

use crate::failure::shown;
use crate::flags::Shared;

#[derive(Args, Default)]
pub(crate) struct PositionFile {
    /// Start from the position in this file: a view's JSON, of which little but the board is needed
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
}

impl PositionFile {
    pub(crate) fn is_given(&self) -> bool {
        self.position.is_some()
    }

    /// What `begin` makes of the position, if one is named. Its refusal names the file.
    pub(crate) fn with<T>(&self, begin: impl FnOnce(&Position) -> Result<T>) -> Result<Option<T>> {
        let from =
            |path: &Path| read(path).and_then(|position| begin(&position)).with_context(|| shown(path));
        self.position.as_deref().map(from).transpose()
    }

    /// A table of `game` with the `-o` options, at the position or else before any action.
    pub(crate) fn table(&self, game: &dyn AnyGame, shared: &Shared) -> Result<Box<dyn AnyTable>> {
        let (usual, options) = (shared.table(game)?, shared.options()?);
        Ok(self.with(|position| Ok(game.set_up(&options, position, usual.seed())?))?.unwrap_or(usual))
    }
}

fn read(path: &Path) -> Result<Position> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Position::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Position::read(&bytes)?)
}
