//! The flags and arguments that commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use parlour_catalog::{AnyGame, AnyTable};
use parlour_core::{Options, Rng};
use parlour_tui::Terminal;

use crate::failure::usage;

const MAX_THREADS: i64 = 1024;

/// The flags that may stand with any command.
#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub(crate) struct Shared {
    /// Set a game option (repeatable); `parlour rules GAME` lists them
    #[arg(short = 'o', long = "option", value_name = "KEY=VALUE", global = true)]
    pub(crate) options: Vec<String>,
    /// Seed for dice, tiles and opponents, to repeat a run exactly
    #[arg(long, value_name = "N", global = true)]
    pub(crate) seed: Option<u64>,
    /// Threads to use
    #[arg(long, value_name = "N", global = true, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub(crate) threads: Option<u16>,
    /// Print results as JSON
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Play by lines, with no screen (automatic when piped)
    #[arg(long, global = true)]
    plain: bool,
    /// Draw screens in ASCII only
    #[arg(long, global = true)]
    ascii: bool,
    /// A file that starts this command again.
    #[arg(skip)]
    pub(crate) program: PathBuf,
}

impl Shared {
    /// The user's terminal, as the flags ask for it.
    pub(crate) fn terminal(&self) -> Terminal {
        let terminal = Terminal::new().with_plain(self.plain).with_ascii(self.ascii);
        terminal.with_threads(self.threads_or_all()).with_seed(self.seed)
    }

    /// The `-o` options, as typed.
    pub(crate) fn options(&self) -> Result<Options> {
        Options::parse(&self.options).map_err(usage)
    }

    /// `--seed`, or a fresh one on each call.
    pub(crate) fn seed_or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(Rng::fresh_seed)
    }

    /// `--threads`, or one for each core.
    pub(crate) fn threads_or_all(&self) -> usize {
        self.threads
            .map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }

    /// A table of `game` with the `-o` options, before any action.
    pub(crate) fn table(&self, game: &dyn AnyGame) -> Result<Box<dyn AnyTable>> {
        game.table(&self.options()?, self.seed_or_fresh()).map_err(usage)
    }
}

/// The `GAME` argument.
#[derive(Args)]
pub(crate) struct GameArg {
    #[arg(value_parser = parlour_catalog::game, help = game_names())]
    pub(crate) game: &'static dyn AnyGame,
}

fn game_names() -> String {
    let names: Vec<_> = parlour_catalog::games().iter().map(|game| game.name()).collect();
    names.split_last().map(|(last, others)| format!("{} or {last}", others.join(", "))).unwrap_or_default()
}
