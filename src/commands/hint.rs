//! `parlour hint`

use std::io::{Write, stdout};

use anyhow::Result;
use parlour_core::Stop;

use crate::flags::Shared;
use crate::game_to_study::{Bare, PositionToStudy};

/// Suggest a turn for the player to move, and say why
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionToStudy,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let hint = parlour_catalog::hint(&*args.position.view(Bare::Latest, shared)?, &Stop::default())?;
    let text = if shared.json {
        serde_json::to_string(&hint)?
    } else {
        format!("{}\n{}", hint.actions.join(" "), hint.reason)
    };
    Ok(writeln!(stdout(), "{text}")?)
}
