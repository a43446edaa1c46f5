//! `parlour analyse`

use std::io::{Write, stdout};

use anyhow::Result;
use parlour_coach::{Analysis, Request};
use parlour_core::Stop;

use crate::flags::Shared;
use crate::game_to_study::{Bare, PositionToStudy};

/// Rank the turns of the player to move, each with its chance to win, its points and its reason
///
/// Takes a game's name and its actions, as in `parlour analyse chickapig roll:3`, a stored game or a record file.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionToStudy,
    /// How many turns to list
    #[arg(long, value_name = "N", default_value_t = Request::TOP as u16)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Request::MAX_TOP as i64))]
    top: u16,
    /// How much to search [default: the game's own budget, which is a hint's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=Request::MAX_NODES))]
    nodes: Option<u64>,
    /// Also weigh this whole turn of your own, as in --turn "f1-h1 h1-h14"
    #[arg(long, value_name = "ACTIONS")]
    turn: Option<String>,
    /// Open the position on the terminal's analysis board
    #[arg(long, conflicts_with_all = ["top", "nodes", "turn"])]
    board: bool,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    if args.board {
        return Ok(shared.terminal().analyse(&*args.position.table(Bare::Start, shared)?)?);
    }
    let view = args.position.view(Bare::Start, shared)?;
    let (top, turn, threads) = (args.top.into(), args.turn.clone(), shared.threads_or_all());
    let request = Request { top, nodes: args.nodes, turn, threads, ..Request::default() };
    let (analysis, mut out) =
        (parlour_catalog::analyse(&*view, &request, &Stop::default())?, stdout().lock());
    if shared.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&analysis)?)?);
    }
    write_text(&mut out, &analysis, top)
}

fn write_text(out: &mut impl Write, analysis: &Analysis, top: usize) -> Result<()> {
    let chances: Vec<_> =
        analysis.chances.iter().zip(1..).map(|(chance, seat)| format!("seat {seat} {chance:.1}%")).collect();
    let basis = if analysis.exact { "With best play" } else { "By estimate" };
    writeln!(out, "Seat {} is to move. {basis}: {}.\n", analysis.seat, chances.join(", "))?;
    writeln!(out, "Rank  Chance         Points  Turn")?;
    for (candidate, rank) in analysis.candidates.iter().zip(1..) {
        // Below those that were asked for, others may stand above it.
        let rank = if rank > top { "-".to_owned() } else { rank.to_string() };
        let error = if candidate.exact { "exact".to_owned() } else { format!("±{:.1}", candidate.error) };
        let (turn, yours) = (candidate.actions.join(" "), if candidate.yours { "  (yours)" } else { "" });
        writeln!(
            out,
            "{rank:>4}  {:>5.1}% {error:<6}  {:>6}  {turn}{yours}",
            candidate.chance, candidate.points
        )?;
        writeln!(out, "{:6}{}", "", candidate.reason)?;
    }
    Ok(())
}
