//! `parlour manual`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Command;

/// Write the manual pages, one for each command
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write them to, such as ~/.local/share/man/man1
    folder: PathBuf,
}

pub(crate) fn run(args: &Args, parlour: Command) -> Result<()> {
    fs::create_dir_all(&args.folder)
        .and_then(|()| clap_mangen::generate_to(parlour, &args.folder))
        .with_context(|| format!("cannot write to {}", args.folder.display()))
}
