//! The arguments that name a game to study: a stored one, a record file, or moves from elsewhere.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, bail};
use parlour_catalog::AnyGame;
use parlour_core::Record;
use parlour_store::Store;

use crate::failure::usage;
use crate::flags::Shared;
use crate::source::{Loaded, Source, load_stored, replay};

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
    pub(crate) fn load(&self, shared: &Shared) -> Result<Loaded> {
        let name = self.source.file().and_then(|path| path.to_str());
        let is_bare_word =
            name.is_some_and(|name| !name.contains(['.', '/', '\\']) && !Path::new(name).exists());
        Ok(match (name.map(parlour_catalog::game), self.moves.is_empty()) {
            (Some(Ok(game)), false) => return replay(from_moves(game, &self.moves.join(" "), shared)?),
            (Some(Err(unknown)), false) => return Err(usage(unknown)),
            (None, false) => return Err(usage("moves need a game's name before them, as in `four 4453`")),
            (_, true) if shared.options()?.iter().next().is_some() => {
                return Err(usage(
                    "a stored game has its own options; -o goes with moves, as in `four 4453`",
                ));
            }
            (Some(Ok(game)), true) => latest(game)?,
            (Some(Err(unknown)), true) if is_bare_word => bail!("there is no such file, and {unknown}"),
            (_, true) => self.source.load()?,
        })
    }
}

fn latest(game: &dyn AnyGame) -> Result<Loaded> {
    let mut store = Store::open_default()?;
    let found = store.each_game(false, |listed| {
        if listed.summary.game == game.name() {
            ControlFlow::Break(listed.summary.id)
        } else {
            ControlFlow::Continue(())
        }
    })?;
    let none = || format!("no game of {} has been played yet; give its moves after the name", game.title());
    load_stored(&mut store, found.break_value().with_context(none)?)
}

fn from_moves(game: &dyn AnyGame, moves: &str, shared: &Shared) -> Result<Record> {
    let mut table = shared.table(game)?;
    if game.traits().takes_pasted_moves {
        return Ok(parlour_coach::pasted(moves, table.options())?);
    }
    table.apply_all(moves)?;
    Ok(table.record())
}
