//! The arguments that name a game to study: a stored one, a record file, or moves from elsewhere.

use anyhow::{Context, Result};
use parlour_catalog::AnyGame;
use parlour_core::Record;
use parlour_store::Store;

use crate::cli::Shared;
use crate::failure::usage;
use crate::source::Source;

#[derive(clap::Args)]
pub(crate) struct Studied {
    #[command(flatten)]
    source: Source,
    /// With a game's name in place of ID: the moves played, as in `four 4453`
    #[arg(value_name = "MOVES")]
    moves: Vec<String>,
}

impl Studied {
    /// A game's name with no moves stands for the latest stored game of that kind.
    pub(crate) fn load(&self, shared: &Shared) -> Result<Record> {
        let name = self.source.file().and_then(|path| path.to_str());
        match (name.map(parlour_catalog::game), self.moves.is_empty()) {
            (Some(Ok(game)), true) => latest(game),
            (Some(Ok(game)), false) => from_moves(game, &self.moves.join(" "), shared),
            (_, true) => Ok(self.source.load()?.record),
            (Some(Err(unknown)), false) => Err(usage(unknown)),
            (None, false) => Err(usage("moves need a game's name before them, as in `four 4453`")),
        }
    }
}

fn latest(game: &dyn AnyGame) -> Result<Record> {
    let mut store = Store::open_default()?;
    let summary = store.games(usize::MAX)?.into_iter().find(|summary| summary.game == game.name());
    let none = || format!("no game of {} has been played yet; give its moves after the name", game.title());
    Ok(store.record(summary.with_context(none)?.id)?)
}

fn from_moves(game: &dyn AnyGame, moves: &str, shared: &Shared) -> Result<Record> {
    let mut table = shared.table(game)?;
    if game.name() == "four" {
        return Ok(parlour_coach::pasted(moves, table.options())?);
    }
    table.apply_all(moves)?;
    Ok(table.record())
}
