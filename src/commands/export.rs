//! `parlour export`

use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use parlour_tui::StoredGame;

use crate::failure::tell;
use crate::source::{Loaded, Source};

/// Print a game as a record file
///
/// The seed is left out until the game has ended, since it foretells the dice and the draws.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let Loaded { record: read, table, stored } = args.source.load()?;
    if let Some(StoredGame { sitting, person, .. }) = stored
        && let Err(secret) = sitting.export()
    {
        ensure!(sitting.is_private_to(&person), secret);
        tell("warning: this game is still running, and its record shows every hand");
    }
    if table.keeps_secrets() {
        keep_output_private();
    }
    let mut record = table.record();
    (record.id, record.players) = (read.id, read.players);
    record.seed = read.seed.filter(|_| table.winners().is_some());
    Ok(stdout().write_all(record.to_json().as_bytes())?)
}

/// The shell has made any file that the output goes to, and most often for all to read.
fn keep_output_private() {
    #[cfg(unix)]
    {
        use std::fs::{File, Permissions};
        use std::os::fd::AsFd;
        use std::os::unix::fs::PermissionsExt;

        if let Ok(output) = stdout().as_fd().try_clone_to_owned().map(File::from)
            && output.metadata().is_ok_and(|output| output.is_file())
        {
            let _ = output.set_permissions(Permissions::from_mode(0o600));
        }
    }
}
