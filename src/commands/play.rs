//! `parlour play`

use std::time::Duration;

use anyhow::{Context, Result};
use parlour_sitting::{Millis, TimeControl};
use parlour_tui::Setup;

use crate::failure::usage;
use crate::flags::{GameArg, Shared};
use crate::position_file::PositionFile;

/// A day.
const MAX_MOVETIME: u64 = 86_400_000;

/// Play a game in the terminal
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArg,
    /// Who sits in each seat: human, human:NAME, an opponent such as easy, medium or hard, py:FILE,
    /// kaggle:FILE, bot:COMMAND or ugi:COMMAND [default: human medium]
    #[arg(value_name = "SEAT")]
    seats: Vec<String>,
    #[command(flatten)]
    position: PositionFile,
    /// Start from the position after these actions
    #[arg(long, value_name = "ACTIONS")]
    from: Option<String>,
    /// Cap the computer's thinking for one whole turn, in milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MAX_MOVETIME))]
    movetime: Option<u64>,
    /// Give each person a clock: 10m for the game, 10m+5s with 5 s more for each turn, or 3d/turn
    #[arg(long, value_name = "TIME", value_parser = time_control)]
    clock: Option<TimeControl>,
    /// Switch retracting off for this game
    #[arg(long)]
    no_retract: bool,
    /// Switch hints off for this game
    #[arg(long)]
    no_hints: bool,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.game;
    let (options, seed) = (shared.options()?, shared.seed_or_fresh());
    let shown =
        args.position.with(|position| Ok((position.options(game.options(), &options)?, position.clone())))?;
    let options = shown.as_ref().map_or(&options, |(options, _)| options);
    let setup = Setup::new(game, options, &args.seats, seed).map_err(usage)?;
    let setup = match shown {
        Some((_, position)) => setup.at(&position).context("--position")?,
        None => setup,
    };
    let setup = setup
        .starting_from(args.from.as_deref().unwrap_or_default())
        .context("--from")?
        .with_movetime(args.movetime.map(Duration::from_millis))
        .with_clock(args.clock)
        .with_retract(!args.no_retract)
        .with_hints(!args.no_hints);
    Ok(shared.terminal().play(setup)?)
}

/// As in chess, `10+5` is minutes and seconds. Days are always for each turn.
fn time_control(text: &str) -> Result<TimeControl, String> {
    let text: String = text.to_lowercase().split_whitespace().collect();
    let each_turn = text.strip_suffix("/turn").or(text.ends_with('d').then_some(&text));
    let control = match (each_turn, text.split_once('+').unwrap_or((&text, "0"))) {
        (Some(turn), _) => length(turn, "m").map(TimeControl::for_each_turn),
        (None, (game, added)) => length(game, "m")
            .zip(length(added, "s"))
            .map(|(game, added)| TimeControl::for_the_game(game, added)),
    };
    let control = control.ok_or("write whole s, m, h or d, as in 10m, 10m+5s, 30s/turn or 3d/turn")?;
    control.check().map(|()| control).map_err(|refusal| refusal.to_string())
}

fn length(text: &str, usual_unit: &str) -> Option<Millis> {
    let (number, unit) = text.find(char::is_alphabetic).map_or((text, usual_unit), |at| text.split_at(at));
    let (_, seconds) =
        [("s", 1), ("m", 60), ("h", 3600), ("d", 86_400)].into_iter().find(|(name, _)| *name == unit)?;
    Some(number.parse::<Millis>().ok()?.saturating_mul(seconds * 1000))
}
