//! `parlour games`

use std::io::{self, BufWriter, Write, stdout};

use anyhow::Result;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlour_core::text::printable;
use parlour_store::Store;
use parlour_tui::listing::{self, Order};
use serde::Serializer;
use serde::ser::SerializeSeq;

use crate::failure::tell;
use crate::flags::Shared;

/// List the stored games: those in which it is your turn, and then the latest first
///
/// With --json the latest come first, whoever is to move.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// List only this many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let (mut store, limit) = (Store::open_default()?, args.limit.unwrap_or(usize::MAX));
    let mut out = BufWriter::new(stdout().lock());
    if shared.json {
        let mut json = serde_json::Serializer::new(&mut out);
        let mut list = json.serialize_seq(None).map_err(io::Error::from)?;
        listing::each(&mut store, Order::Latest, limit, |entry| {
            anyhow::Ok(list.serialize_element(&entry).map_err(io::Error::from)?)
        })?;
        list.end().map_err(io::Error::from)?;
        writeln!(out)?;
    } else if store.games(1)?.is_empty() {
        tell("No games yet. Run `parlour` to play one.");
    } else {
        let zone = TimeZone::system();
        writeln!(out, "{:>5}  {:<16}  {:<9}  Players and result", "Id", "Last played", "Game")?;
        listing::each(&mut store, Order::YourTurnFirst, limit, |entry| {
            let game = &entry.summary;
            let when = zone.to_datetime(Timestamp::from_millisecond(game.updated_ms)?).strftime("%F %R");
            let line = format!("{:>5}  {when}  {:<9}  {}", game.id, game.game, entry.description());
            anyhow::Ok(writeln!(out, "{}", printable(&line))?)
        })?;
    }
    Ok(out.flush()?)
}
