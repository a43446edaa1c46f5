//! `parlour resume`

use std::ops::ControlFlow::{Break, Continue};

use anyhow::{Context, Result};
use parlour_store::{GameId, Listed, Store};

use crate::flags::Shared;
use crate::source::Source;

/// Carry on with a game
///
/// With no argument it is your latest game that has not ended, if there is one. A record file is carried on as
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
    let (owner, mut anybodys) = (store.owner()?, None);
    let own = store.each_game(true, |Listed { summary, terms, .. }| {
        anybodys.get_or_insert(summary.id);
        if terms.is_some_and(|terms| terms.is_member(&owner)) { Break(summary.id) } else { Continue(()) }
    })?;
    let finished = store.games(1)?.pop().map(|game| game.id);
    own.break_value().or(anybodys).or(finished).context("no game has been played yet")
}
