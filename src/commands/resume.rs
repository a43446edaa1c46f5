//! `parlour resume`

use anyhow::{Context, Result};
use parlour_store::{GameId, Store};

use crate::flags::Shared;
use crate::source::Source;

/// Carry on with a game
///
/// With no argument it is the latest game that has not ended, if there is one. A record file is carried on as
/// a new stored game.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
}

pub(crate) fn run(Args { source }: &Args, shared: &Shared) -> Result<()> {
    if source.file().is_some() {
        let mut record = source.load()?.record;
        record.seed = record.seed.or(shared.seed);
        return Ok(shared.terminal().resume_record(&record)?);
    }
    Ok(shared.terminal().resume(source.id().map_or_else(latest, Ok)?)?)
}

fn latest() -> Result<GameId> {
    let mut store = Store::open_default()?;
    let running = store.running_games(1)?.pop();
    Ok(running.or(store.games(1)?.pop()).context("no game has been played yet")?.id)
}
