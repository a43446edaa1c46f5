//! `parlour export`

use std::io::{Write, stdout};

use anyhow::Result;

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
    let game = args.source.load()?;
    if game.keeps_secrets() {
        tell("warning: this game is still running, and its record shows every hand");
    }
    let Loaded { record: read, table, .. } = game;
    let mut record = table.record();
    record.players = read.players;
    record.seed = read.seed.filter(|_| table.winners().is_some());
    Ok(stdout().write_all(record.to_json().as_bytes())?)
}
