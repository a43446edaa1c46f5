//! `parlour record`

use std::io::{Write, stdout};

use anyhow::Result;
use parlour_catalog::Progress;
use parlour_core::text::printable;
use parlour_sitting::{Holder, Standing, Trend};
use parlour_store::Store;
use serde::Serialize;

use crate::flags::Shared;

/// Show your results against each computer level, your error rates and your puzzles
#[derive(clap::Args)]
pub(crate) struct Args {}

#[derive(Serialize)]
struct Answer {
    standings: Vec<Standing>,
    puzzles: Vec<Progress>,
    trends: Vec<Trend>,
}

pub(crate) fn run(_args: &Args, shared: &Shared) -> Result<()> {
    let (mut store, player) = (Store::open_default()?, Holder::owner());
    let (standings, puzzles) = (store.standings(&player)?.rows(), store.puzzle_log(&player)?.progress());
    let trends = Trend::all(&store.notebook(&player)?);
    let mut out = stdout().lock();
    if shared.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&Answer { standings, puzzles, trends })?)?);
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
    if !trends.is_empty() {
        writeln!(out, "\nError rate in reviewed games")?;
    }
    for Trend { game, rate, levels, commonest, .. } in &trends {
        let levels = levels.iter().map(|(level, rate)| format!("{level} {rate:.1}"));
        let rates: Vec<_> = [format!("you {rate:.1}")].into_iter().chain(levels).collect();
        let advice = commonest.as_ref().map(|(theme, _)| format!("; work on: {theme}")).unwrap_or_default();
        writeln!(out, "{}", printable(&format!("{game:<10} {}{advice}", rates.join(", "))))?;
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
