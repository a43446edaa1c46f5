//! `parlour replay`

use anyhow::Result;

use crate::flags::Shared;
use crate::source::Source;

/// Step through a game, forwards and back
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.source.load()?;
    Ok(shared.terminal().replay(&game.record, game.viewer())?)
}
