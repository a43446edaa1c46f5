//! `parlour book`

use std::io::{ErrorKind, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use parlour_solver::{BookBuilder, BookProgress, Limits, SolveError, Solver};
use serde_json::json;

use super::solve::EngineArgs;
use crate::failure::{shown, tell};
use crate::flags::Shared;
use crate::{interrupt, whole_file};

const MAX_BYTES: usize = 2_000_000;
const SAVE_EVERY: Duration = Duration::from_mins(2);

/// Make or extend the solver's opening book for the 7×6 board
///
/// Solves every position with up to PLY tokens, and keeps the costliest results. The file is saved every two
/// minutes and on Ctrl-C; run the command again to go on. More memory makes it much faster.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The book, which is resumed if it exists
    file: PathBuf,
    /// The most tokens in the positions to solve
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(..=10))]
    ply: u8,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let name = shown(&args.file);
    let solver = args.engine.solver(shared, EngineArgs::LARGE_MEMORY);
    let mut builder = open(&args.file, solver).with_context(|| format!("cannot read {name}"))?;
    let save =
        |builder: &mut BookBuilder| save(&args.file, builder).with_context(|| format!("cannot write {name}"));
    // A place that cannot be written should be found out before the work, not after it.
    save(&mut builder)?;

    let stop = interrupt::watch()?.flag();
    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}")?;
    let (bar, mut saved) = (ProgressBar::new(1).with_style(style), Instant::now());
    let mut outcome = Ok(());
    while outcome.is_ok() && builder.progress().ply <= args.ply.into() {
        let BookProgress { ply, solved, total, .. } = builder.progress();
        bar.set_message(format!("ply {ply}"));
        bar.set_length(total as u64);
        bar.set_position(solved as u64);
        outcome = builder.step(&Limits::NONE.cancel(&stop));
        if saved.elapsed() >= SAVE_EVERY {
            save(&mut builder)?;
            saved = Instant::now();
        }
    }
    bar.finish_and_clear();
    let bytes = save(&mut builder)?;
    if outcome == Err(SolveError::Cancelled) {
        tell(format_args!("Saved {name}; run the same command to go on."));
        interrupt::exit();
    }
    outcome?;
    let summary = if shared.json {
        json!({"ply": args.ply, "bytes": bytes}).to_string()
    } else {
        format!("{name}: {bytes} bytes, with every position of up to {} tokens", args.ply)
    };
    Ok(writeln!(stdout(), "{summary}")?)
}

fn open(path: &Path, solver: Solver) -> Result<BookBuilder> {
    match whole_file::read(path, MAX_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(BookBuilder::new(solver)),
        bytes => Ok(BookBuilder::resume(solver, &bytes?)?),
    }
}

/// Returns the file's size.
fn save(path: &Path, builder: &mut BookBuilder) -> Result<usize> {
    let bytes = builder.to_bytes();
    whole_file::replace(path, &bytes)?;
    Ok(bytes.len())
}
