//! `parlour completions`

use std::io::{Write, stdout};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;

/// Print a completion script for a shell
#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "parlour", &mut script);
    Ok(stdout().write_all(&script)?)
}
