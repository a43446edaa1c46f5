//! `parlour delete`

use anyhow::Result;
use parlour_store::{GameId, Store};

use crate::failure::tell;

/// Take a game off your list
///
/// The game is erased once nobody lists it. Its result stays in your record. A game that you still play against
/// somebody at another screen is refused.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game's id, as `parlour games` shows it
    id: GameId,
}

pub(crate) fn run(&Args { id }: &Args) -> Result<()> {
    Store::open_default()?.delete(id)?;
    tell(format!("Game {id} is deleted."));
    Ok(())
}
