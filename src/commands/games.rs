//! `parlour games`

use std::io::{Write, stdout};

use anyhow::Result;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlour_core::text::printable;
use parlour_store::{Store, Summary};

use crate::failure::tell;
use crate::flags::Shared;

/// List the stored games, the latest first
#[derive(clap::Args)]
pub(crate) struct Args {
    /// List only this many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let games = Store::open_default()?.games(args.limit.unwrap_or(usize::MAX))?;
    let mut out = stdout().lock();
    if shared.json {
        writeln!(out, "{}", serde_json::to_string(&games)?)?;
    } else if games.is_empty() {
        tell("No games yet. Run `parlour` to play one.");
    } else {
        let zone = TimeZone::system();
        writeln!(out, "{:>5}  {:<16}  {:<9}  Players and result", "Id", "Last played", "Game")?;
        for game in &games {
            let when = zone.to_datetime(Timestamp::from_millisecond(game.updated_ms)?);
            let line =
                format!("{:>5}  {}  {:<9}  {}", game.id, when.strftime("%F %R"), game.game, standing(game));
            writeln!(out, "{}", printable(&line))?;
        }
    }
    Ok(())
}

fn standing(game: &Summary) -> String {
    let names: Vec<_> = game.players.iter().map(|player| player.name.as_str()).collect();
    let scores: Vec<_> = game.scores.iter().map(ToString::to_string).collect();
    let result = match game.winners {
        None => "unfinished".to_owned(),
        Some(parlour_core::Winners::DRAW) => "drawn".to_owned(),
        Some(winners) => {
            let winners: Vec<_> =
                winners.seats().filter_map(|seat| names.get(seat.index()).copied()).collect();
            format!("{} won", winners.join(" and "))
        }
    };
    format!("{}, {}, {result}", names.join(" v "), scores.join("-"))
}
