//! `parlour rules`

use std::io::{Write, stdout};

use anyhow::Result;
use serde_json::json;

use crate::flags::{GameArg, Shared};

/// Print a game's rules, options, notation and opponents
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArg,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.game;
    shared.table(game)?;
    let mut out = stdout().lock();
    if shared.json {
        let (name, title, rules) = (game.name(), game.title(), game.rules());
        let all = json!({"name": name, "title": title, "rules": rules, "options": game.options(), "opponents": game.opponents()});
        return Ok(writeln!(out, "{all}")?);
    }
    writeln!(out, "{}\n## Opponents\n", game.rules())?;
    for opponent in game.opponents() {
        writeln!(out, "- `{}`: {}.", opponent.name, opponent.about)?;
    }
    Ok(())
}
