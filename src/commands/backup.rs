//! `parlour backup` and `parlour restore`

use std::path::PathBuf;

use anyhow::Result;
use parlour_store::Database;

use crate::failure::{shown, tell};

#[derive(clap::Args)]
struct Which {
    /// The database, as given to `parlour serve --db` [default: the one in the data folder]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
}

impl Which {
    fn database(&self) -> Result<Database> {
        Ok(self.db.as_deref().map(Database::at).map_or_else(Database::usual, Ok)?)
    }
}

/// Copy all stored games and settings to a new file, even while a server runs
///
/// The copy is checked before it gets its name. `parlour restore` puts it back.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The copy, which must not exist yet
    file: PathBuf,
    #[command(flatten)]
    which: Which,
}

pub(crate) fn run(Args { file, which }: &Args) -> Result<()> {
    which.database()?.backup(file)?;
    tell(format!("The backup is in {}.", shown(file)));
    Ok(())
}

/// Check a backup and make it the database
///
/// The database that it replaces is kept beside it. No Parlour may be running.
#[derive(clap::Args)]
pub(crate) struct RestoreArgs {
    /// The backup, which stays as it is
    file: PathBuf,
    #[command(flatten)]
    which: Which,
}

pub(crate) fn restore(RestoreArgs { file, which }: &RestoreArgs) -> Result<()> {
    let kept = which.database()?.restore(file)?;
    let kept = kept.map(|kept| format!(" The database that it replaced is in {}.", shown(&kept)));
    tell(format!("{} is restored.{}", shown(file), kept.unwrap_or_default()));
    Ok(())
}
