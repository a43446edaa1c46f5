//! `parlour score`

use anyhow::Result;
use parlour_core::Seat;
use parlour_core::text::excerpt;
use parlour_tui::Setup;

use crate::failure::usage;
use crate::flags::{GameArg, Shared};

/// Keep score of a game that is played with real pieces
///
/// Enter each roll, and the moves or the tiles of each turn. Parlour checks them and adds up the points.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArg,
    /// The players, in the order of play
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The player who also enters their own tiles, for hints and a review
    #[arg(long, value_name = "NAME|SEAT")]
    rack: Option<String>,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let seat_of = |who: &str| {
        let named = args.names.iter().position(|name| name.to_lowercase() == who.to_lowercase());
        let seat = named.map(|index| index + 1).or(who.parse().ok()).and_then(Seat::from_number);
        seat.ok_or_else(|| usage(format!("--rack: '{}' is none of the players", excerpt(who))))
    };
    let own_seat = args.rack.as_deref().map(seat_of).transpose()?;
    let setup = Setup::keeping_score(args.game.game, &shared.options()?, &args.names, own_seat);
    Ok(shared.terminal().play(setup.map_err(usage)?)?)
}
