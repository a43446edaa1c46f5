//! `parlour inspect`

use std::io::{ErrorKind, Write, stdin, stdout};

use anyhow::Result;
use parlour_catalog::AnyTable;
use parlour_core::Seat;
use parlour_core::text::Lines;
use serde_json::json;

use crate::failure::{AlreadyReported, usage};
use crate::flags::{GameArg, Shared};
use crate::position_file::PositionFile;

/// Describe positions as JSON
///
/// Reads one game per line of standard input, as actions separated by white space, chance included.
/// An empty line is the start. Each is answered at once with one line of JSON.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArg,
    #[command(flatten)]
    position: PositionFile,
    /// Show only what this seat may know, as bots and browsers get it
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let start = args.position.table(args.game.game, shared)?;
    let seat_numbered = |number| {
        let seat = Seat::all(start.seats()).find(|seat| seat.number() == number);
        seat.ok_or_else(|| {
            usage(format!("there is no seat {number}; this game has seats 1 to {}", start.seats()))
        })
    };
    let seat = args.seat.map(seat_numbered).transpose()?;
    let mut out = stdout().lock();
    let mut verdict = Ok(());
    for line in Lines::new(stdin().lock()) {
        let answer = match line {
            Ok(line) => describe(start.clone(), &line, seat),
            Err(error) if error.kind() == ErrorKind::InvalidData => Err(error.into()),
            Err(error) => return Err(error.into()),
        };
        let answer = answer.unwrap_or_else(|error| {
            verdict = Err(AlreadyReported.into());
            json!({"error": error.to_string()}).to_string()
        });
        writeln!(out, "{answer}")?;
        out.flush()?;
    }
    verdict
}

fn describe(mut table: Box<dyn AnyTable>, actions: &str, seat: Option<Seat>) -> Result<String> {
    table.apply_all(actions)?;
    let view = if seat.is_some() { table.view(seat) } else { table.open_view() };
    Ok(view.to_json().to_string())
}
