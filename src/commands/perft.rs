//! `parlour perft`

use std::io::{Write, stdout};

use anyhow::Result;

use crate::flags::{GameArg, Shared};

const MAX_DEPTH: i64 = 256;

/// Count the action sequences of a given length
///
/// A chance outcome counts as one action. A game that ends sooner counts nothing.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArg,
    /// The length of the sequences
    #[arg(value_parser = clap::value_parser!(u16).range(..=MAX_DEPTH))]
    depth: u16,
    /// Actions to play first, chance included
    #[arg(value_name = "ACTION")]
    actions: Vec<String>,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let mut table = shared.table(args.game.game)?;
    table.apply_all(&args.actions.join(" "))?;
    Ok(writeln!(stdout(), "{}", table.perft(args.depth.into()))?)
}
