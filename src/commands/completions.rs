//! `parlour completions`

use std::io::{Write, stdout};

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;

/// Print a completion script for a shell
#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &Args, mut parlour: Command) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut parlour, "parlour", &mut script);
    Ok(stdout().write_all(&script)?)
}
