//! `parlour resume`

use std::ops::ControlFlow::{Break, Continue};

use anyhow::{Context, Result};
use parlour_sitting::{Holder, Sitting, record_id};
use parlour_store::{GameId, Listed, Store, now};

use crate::flags::Shared;
use crate::source::Source;

/// Carry on with a game
///
/// With no argument it is your latest game that has not ended, if there is one. A record file is carried on as
/// a new stored game, unless it is a copy of one that has gone no further.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
}

pub(crate) fn run(Args { source }: &Args, shared: &Shared) -> Result<()> {
    if source.file().is_some() {
        let mut record = source.load()?.record;
        record.id = Some(record_id(&record));
        record.seed = record.seed.or(shared.seed);
        let copy = Sitting::of_record(record.clone(), &Holder::owner(), now())?;
        // Play goes on without a store, and warns of that.
        return Ok(match Store::open_default().and_then(|mut store| store.game_level_with(&copy)) {
            Ok(Some(id)) => shared.terminal().resume(id),
            _ => shared.terminal().resume_record(&record),
        }?);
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
