//! `parlour record`

use std::io::{Write, stdout};

use anyhow::Result;
use parlour_catalog::Progress;
use parlour_core::text::printable;
use parlour_sitting::{Holder, Standing};
use parlour_store::Store;
use serde::Serialize;

use crate::flags::Shared;

/// Show your results against each computer level, and your puzzles
#[derive(clap::Args)]
pub(crate) struct Args {}

#[derive(Serialize)]
struct Answer {
    standings: Vec<Standing>,
    puzzles: Vec<Progress>,
}

pub(crate) fn run(_args: &Args, shared: &Shared) -> Result<()> {
    let (mut store, player) = (Store::open_default()?, Holder::owner());
    let (standings, puzzles) = (store.standings(&player)?.rows(), store.puzzle_log(&player)?.progress());
    let mut out = stdout().lock();
    if shared.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&Answer { standings, puzzles })?)?);
    }
    if standings.is_empty() {
        writeln!(out, "You have not finished a game against the computer yet.")?;
    } else {
        writeln!(
            out,
            "{:<10} {:<9} {:>5} {:>5} {:>5} {:>6}",
            "Game", "Against", "Won", "Drawn", "Lost", "Helped"
        )?;
    }
    for Standing { game, level, wins, draws, losses, helped, strength, .. } in &standings {
        let strength =
            strength.map(|strength| format!("  now at strength {strength} of 100")).unwrap_or_default();
        writeln!(
            out,
            "{}",
            printable(&format!(
                "{game:<10} {level:<9} {wins:>5} {draws:>5} {losses:>5} {helped:>6}{strength}"
            ))
        )?;
    }
    writeln!(out, "\nPuzzles solved")?;
    for grades in puzzles.chunk_by(|a, b| a.game == b.game) {
        let counts = grades.iter().map(|Progress { grade, total, solved, tried, .. }| {
            let failed = if tried.is_empty() { String::new() } else { format!(" ({} failed)", tried.len()) };
            format!("{grade} {} of {total}{failed}", solved.len())
        });
        writeln!(out, "{:<10} {}", grades[0].game, counts.collect::<Vec<_>>().join(", "))?;
    }
    Ok(())
}
