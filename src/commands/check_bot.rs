//! `parlour check-bot`

use anyhow::Result;
use parlour_arena::{Checkup, Settings, Tournament, join_command};

use super::arena::print;
use crate::failure::{AlreadyReported, usage};
use crate::flags::{GameArg, Shared};
use crate::interrupt;

/// Try your bot in a few games, and learn what is wrong with it
///
/// The bot plays every seat against `random`. It is not sandboxed: it can do whatever you can.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  parlour check-bot four py:mybot.py\n  parlour check-bot qwirkle \"python3 starter.py\""
)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArg,
    /// The command that runs the bot, in quotes; or py:FILE, kaggle:FILE or ugi:COMMAND
    #[arg(required = true)]
    command: Vec<String>,
    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 4)]
    games: usize,
    /// Time for a whole turn [default: 1000, or for kaggle:FILE 2000 and 60 s of overage]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.game;
    let command = match args.command.as_slice() {
        [whole] => whole.clone(),
        [first, rest @ ..] if parlour_arena::is_program(first) => format!("{first} {}", join_command(rest)),
        words => join_command(words),
    };
    let mut players = vec!["random".to_owned(); shared.table(game)?.seats()];
    players[0] = format!("check={}{command}", if parlour_arena::is_program(&command) { "" } else { "bot:" });
    let mut settings = Settings::new(game, &shared.options()?, &players).map_err(usage)?;
    (settings.games, settings.seed, settings.bot_time) = (args.games, shared.seed_or_fresh(), args.movetime);
    settings.opening = 0;
    let tournament = Tournament::new(game, settings).map_err(usage)?;
    let (logs, stop) = (tempfile::tempdir()?, interrupt::watch()?);
    let checkup = Checkup::of(&tournament, logs.path(), &stop);
    drop((logs, tournament));
    if stop.is_raised() {
        interrupt::exit();
    }
    let checkup = checkup?;
    print(&checkup, shared)?;
    if checkup.is_ok() { Ok(()) } else { Err(AlreadyReported.into()) }
}
