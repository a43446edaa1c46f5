//! `parlour bench`

mod contender;
mod latency;
mod sets;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use self::contender::{Contender, Run};
use self::sets::Set;
use super::solve::EngineArgs;
use crate::flags::Shared;

/// Time the Four-in-a-Row solver, alone or against other solvers
///
/// Each solver is started once for each set and is timed from its start to its last answer. Parlour runs
/// with no book, and on one thread unless `--threads` says otherwise. Every score is checked.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of `POSITION SCORE` lines, folders of them, or `start` for the empty 7×6 board. Default: a
    /// small built-in set
    #[arg(value_name = "SET")]
    sets: Vec<PathBuf>,
    /// Another solver (repeatable): it reads a position per line, and ends each line of its answer with the score
    #[arg(long, value_name = "[NAME=]COMMAND", value_parser = Contender::peer)]
    peer: Vec<Contender>,
    /// Take only the first N positions of each set
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    first: Option<u32>,
    /// Give up on a solver after this many seconds on one set
    #[arg(long, value_name = "SECONDS", default_value_t = 3600, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Time `solve --all` instead, book and start-up included, on N random positions of each ply
    #[arg(long, value_name = "N", conflicts_with_all = ["sets", "peer", "first"], value_parser = clap::value_parser!(u16).range(1..))]
    latency: Option<u16>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let timeout = Duration::from_secs(args.timeout.into());
    if let Some(samples) = args.latency {
        let parlour = Contender::parlour("--all", &args.engine, shared.threads_or_all(), shared)?;
        return latency::run(&parlour, samples.into(), timeout, shared);
    }
    let sets = sets::read(&args.sets, args.first.map_or(usize::MAX, |first| first as usize))?;
    let parlour =
        Contender::parlour("--no-book", &args.engine, shared.threads.map_or(1, usize::from), shared)?;
    let mut out = stdout().lock();
    if !shared.json {
        writeln!(
            out,
            "{:<14} {:>9}  {:<10} {:>10} {:>14}  against Parlour",
            "set", "positions", "solver", "seconds", "nodes"
        )?;
    }
    let mut wrong = 0;
    for set in &sets {
        let mut own_time = None;
        for contender in [&parlour].into_iter().chain(&args.peer) {
            let run = contender.run(set.positions.iter().map(|(word, _)| word.as_str()), timeout)?;
            let row = Row { set, name: &contender.name, run: &run, own_time };
            writeln!(out, "{}", if shared.json { row.json() } else { row.text() })?;
            wrong += row.wrong();
            if std::ptr::eq(contender, &raw const parlour) && row.is_complete() {
                own_time = Some(run.time);
            }
        }
    }
    ensure!(wrong == 0, "wrong scores: {wrong}");
    Ok(())
}

/// One solver's result on one set.
struct Row<'a> {
    set: &'a Set,
    name: &'a str,
    run: &'a Run,
    /// Parlour's time, in a peer's row.
    own_time: Option<Duration>,
}

impl Row<'_> {
    fn is_complete(&self) -> bool {
        self.run.scores.len() == self.set.positions.len()
    }

    fn wrong(&self) -> usize {
        self.run.scores.iter().zip(&self.set.positions).filter(|(score, (_, known))| *score != known).count()
    }

    fn ratio(&self) -> Option<f64> {
        self.own_time.map(|own| self.run.time.div_duration_f64(own))
    }

    fn text(&self) -> String {
        let over = if self.is_complete() { "" } else { "over " };
        let mut remarks: Vec<_> =
            self.ratio().map(|ratio| format!("{over}{ratio:.1}× as long")).into_iter().collect();
        remarks.extend(
            (!self.is_complete()).then(|| format!("timed out after {} positions", self.run.scores.len())),
        );
        remarks.extend((self.wrong() > 0).then(|| format!("{} WRONG", self.wrong())));
        let nodes = self.run.nodes.map(|nodes| indicatif::HumanCount(nodes).to_string()).unwrap_or_default();
        let (set, count, seconds) = (&self.set.name, self.set.positions.len(), self.run.time.as_secs_f64());
        let line = format!(
            "{set:<14} {count:>9}  {:<10} {seconds:>10.3} {nodes:>14}  {}",
            self.name,
            remarks.join(", ")
        );
        line.trim_end().to_owned()
    }

    fn json(&self) -> String {
        json!({
            "set": self.set.name, "positions": self.set.positions.len(), "solver": self.name,
            "solved": self.run.scores.len(), "wrong": self.wrong(), "seconds": self.run.time.as_secs_f64(),
            "nodes": self.run.nodes, "ratio": self.ratio(),
        })
        .to_string()
    }
}
