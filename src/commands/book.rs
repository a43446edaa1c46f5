//! `parlour book`

use std::fs::File;
use std::io::{ErrorKind, Read, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use parlour_solver::{BookBuilder, BookProgress, Limits, SolveError, Solver};
use serde_json::json;

use super::solve::EngineArgs;
use crate::failure::{shown, tell};
use crate::flags::Shared;
use crate::interrupt;

const MAX_BYTES: u64 = 2_000_000;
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
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(BookBuilder::new(solver)),
        file => file?,
    };
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "an opening book has at most {MAX_BYTES} bytes");
    Ok(BookBuilder::resume(solver, &bytes)?)
}

/// Replaces the file in one step, so that a crash leaves the last book whole. Returns its size.
fn save(path: &Path, builder: &mut BookBuilder) -> Result<usize> {
    let bytes = builder.to_bytes();
    let mut file = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(Path::new(".")), |at| File::create_new(at))?;
    file.write_all(&bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(bytes.len())
}
