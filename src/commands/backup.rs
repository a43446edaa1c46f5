//! `parlour backup`

use std::path::PathBuf;

use anyhow::Result;
use parlour_store::Store;

use crate::failure::{shown, tell};

/// Copy all stored games and settings to a new file, even while a server runs
///
/// To restore it, stop Parlour and put the file in place of parlour.db, or give it to `parlour serve --db`.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The copy, which must not exist yet
    file: PathBuf,
    /// The database to copy, as given to `parlour serve --db` [default: the one in the data folder]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
}

pub(crate) fn run(Args { file, db }: &Args) -> Result<()> {
    db.as_deref().map_or_else(Store::open_default, Store::open)?.backup(file)?;
    tell(format!("The backup is in {}.", shown(file)));
    Ok(())
}
