//! `parlour hint`

use std::io::{Write, stdout};

use anyhow::{Result, bail};
use parlour_core::{Stop, ToMove};
use parlour_sitting::Command;

use crate::flags::Shared;
use crate::studied::Studied;

/// Suggest a turn for the player to move, and say why
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: Studied,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.load(shared)?;
    let table = &game.table;
    if game.stored.is_some() && table.keeps_secrets() && game.viewer().is_none() {
        bail!("that could show somebody else's tiles; ask for the hint inside `parlour resume`");
    }
    if table.to_move() == ToMove::Chance {
        bail!("chance acts next; add the roll or the draws, such as roll:4");
    }
    game.ask(Command::Hint)?;
    let hint = parlour_coach::hint(&*table.view(table.to_move().seat()), &Stop::default())?;
    let text = if shared.json {
        serde_json::to_string(&hint)?
    } else {
        format!("{}\n{}", hint.actions.join(" "), hint.reason)
    };
    Ok(writeln!(stdout(), "{text}")?)
}
