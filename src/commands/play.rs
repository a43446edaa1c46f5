//! `parlour play`

use std::time::Duration;

use anyhow::{Context, Result};
use parlour_tui::Setup;

use crate::failure::usage;
use crate::flags::{GameArg, Shared};

/// A day.
const MAX_MOVETIME: u64 = 86_400_000;

/// Play a game in the terminal
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArg,
    /// Who sits in each seat: human, human:NAME, an opponent such as easy, medium or hard, bot:COMMAND or
    /// ugi:COMMAND [default: human medium]
    #[arg(value_name = "SEAT")]
    seats: Vec<String>,
    /// Start from the position after these actions
    #[arg(long, value_name = "ACTIONS")]
    from: Option<String>,
    /// Cap the computer's thinking for one whole turn, in milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MAX_MOVETIME))]
    movetime: Option<u64>,
    /// Switch retracting off for this game
    #[arg(long)]
    no_retract: bool,
    /// Switch hints off for this game
    #[arg(long)]
    no_hints: bool,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.game;
    let setup = Setup::new(game, &game.recommended(&shared.options()?), &args.seats, shared.seed_or_fresh())
        .map_err(usage)?
        .starting_from(args.from.as_deref().unwrap_or_default())
        .context("--from")?
        .with_movetime(args.movetime.map(Duration::from_millis))
        .with_retract(!args.no_retract)
        .with_hints(!args.no_hints);
    Ok(shared.terminal().play(setup)?)
}
