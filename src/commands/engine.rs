//! `parlour engine`

use std::io::{stdin, stdout};

use anyhow::Result;
use parlour_catalog::AnyGame;

use crate::failure::usage;
use crate::flags::Shared;

/// Be a Four-in-a-Row engine for other programs, by the Universal Game Interface (UGI)
///
/// Reads commands from standard input. Try: ugi, position startpos moves 4 4, go movetime 500, quit.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// four
    #[arg(value_parser = parlour_catalog::game)]
    game: &'static dyn AnyGame,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    if !args.game.traits().speaks_ugi {
        return Err(usage(format!(
            "there is no engine for {}; UGI is spoken for `four` only",
            args.game.title()
        )));
    }
    Ok(parlour_arena::serve_ugi(shared.table(args.game)?.options(), stdin().lock(), stdout())?)
}
