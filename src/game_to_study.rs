//! The arguments that name a game to study: a stored one, a record file, or moves from elsewhere.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, bail};
use parlour_catalog::{AnyGame, AnyTable, AnyView};
use parlour_coach::CoachError;
use parlour_core::ToMove;
use parlour_sitting::Command;
use parlour_store::Store;

use crate::failure::usage;
use crate::flags::Shared;
use crate::position_file::PositionFile;
use crate::source::{Loaded, Source, load_stored, replay};

#[derive(clap::Args)]
pub(crate) struct GameToStudy {
    #[command(flatten)]
    source: Source,
    /// With a game's name in place of ID: the actions played, as in `four 4453`
    #[arg(value_name = "ACTIONS")]
    moves: Vec<String>,
}

/// What a game's name stands for when no actions follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bare {
    /// The latest stored game of that kind.
    Latest,
    /// The position before any action.
    Start,
}

impl GameToStudy {
    pub(crate) fn load(&self, shared: &Shared) -> Result<Loaded> {
        self.load_from(&PositionFile::default(), Bare::Latest, shared)
    }

    fn load_from(&self, position: &PositionFile, bare: Bare, shared: &Shared) -> Result<Loaded> {
        let name = self.source.file().and_then(|path| path.to_str());
        let is_bare_word =
            name.is_some_and(|name| !name.contains(['.', '/', '\\']) && !Path::new(name).exists());
        let is_typed = !self.moves.is_empty() || position.is_given();
        match name.map(parlour_catalog::game) {
            Some(Ok(game)) if is_typed || bare == Bare::Start => {
                let mut table = position.table(game, shared)?;
                if !self.moves.is_empty() {
                    table.apply_all(&self.moves.join(" "))?;
                }
                replay(table.record())
            }
            Some(Err(unknown)) if is_typed => Err(usage(unknown)),
            None if is_typed => {
                Err(usage("actions and positions need a game's name before them, as in `four 4453`"))
            }
            _ if shared.options()?.iter().next().is_some() => {
                Err(usage("a stored game has its own options; -o goes with moves, as in `four 4453`"))
            }
            Some(Ok(game)) => latest(game),
            Some(Err(unknown)) if is_bare_word => bail!("there is no such file, and {unknown}"),
            _ => self.source.load(),
        }
    }
}

/// The arguments that name a position in which to advise the player to move.
#[derive(clap::Args)]
pub(crate) struct PositionToStudy {
    #[command(flatten)]
    game: GameToStudy,
    #[command(flatten)]
    position: PositionFile,
}

impl PositionToStudy {
    /// The view of the seat to move.
    pub(crate) fn view(&self, bare: Bare, shared: &Shared) -> Result<Box<dyn AnyView>> {
        self.table(bare, shared).map(|table| table.view(table.to_move().seat()))
    }

    /// A stored game's table must allow a hint, and notes it.
    pub(crate) fn table(&self, bare: Bare, shared: &Shared) -> Result<Box<dyn AnyTable>> {
        let game = self.game.load_from(&self.position, bare, shared)?;
        let view = game.table.view(game.table.to_move().seat());
        if game.stored.is_some() && game.table.keeps_secrets() && game.viewer() != view.seat() {
            bail!("that could show somebody else's tiles; ask for the hint inside `parlour resume`");
        }
        if view.to_move() == ToMove::Chance {
            bail!(CoachError::ChanceFirst);
        }
        game.ask(Command::Hint)?;
        Ok(game.table)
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
