//! `parlour train`

use std::io::{Write, stdout};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use parlour_learn::{Course, Network};
use serde_json::json;

use crate::failure::shown;
use crate::flags::{GameArg, Shared};
use crate::{interrupt, whole_file};

/// Train a game's value by self-play, and write its weights to a file
///
/// Rate them with `parlour arena GAME hard@FILE hard`. Ctrl-C writes what has been learnt so far.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArg,
    /// The file of weights to write
    file: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Go on from these weights [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from nothing
    #[arg(long, conflicts_with = "from")]
    fresh: bool,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let (game, start) = (args.game.game, shared.table(args.game.game)?);
    let read = |path: &PathBuf| {
        let bytes = whole_file::read(path, Network::MAX_BYTES).with_context(|| shown(path))?;
        ensure!(!bytes.is_empty(), "{}: the file is empty; --fresh starts from nothing", shown(path));
        Ok(bytes)
    };
    let from = args.from.as_ref().map(read).transpose()?.or(args.fresh.then(Vec::new));
    let course = Course {
        games: args.games as usize,
        seed: start.seed(),
        threads: shared.threads_or_all(),
        from: from.as_deref(),
    };
    let train = |course, report: &mut dyn FnMut(usize, f64) -> ControlFlow<()>| -> Result<()> {
        let weights = game.analyser().train(&*start, course, report).map_err(|why| anyhow!(why))?;
        whole_file::replace(&args.file, &weights).with_context(|| shown(&args.file))
    };
    // A file that cannot be written should be found out before the work, and not after it.
    if !args.file.is_file() {
        train(Course { games: 0, ..course }, &mut |_, _| ControlFlow::Continue(()))?;
    }
    let bar = ProgressBar::new(args.games.into())
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}")?);
    let (stop, mut last) = (interrupt::watch()?, (0, 0.0));
    train(course, &mut |games, error| {
        last = (games, error);
        bar.set_position(games as u64);
        bar.set_message(format!("error {error:.4}"));
        if stop.is_raised() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    bar.finish_and_clear();
    let ((games, error), seed) = (last, course.seed);
    let text = if shared.json {
        json!({ "games": games, "error": error, "seed": seed }).to_string()
    } else {
        format!(
            "Wrote {} after {games} games with seed {seed}. The error on the last of them was {error:.4}.",
            shown(&args.file)
        )
    };
    writeln!(stdout(), "{text}")?;
    if stop.is_raised() {
        interrupt::exit();
    }
    Ok(())
}
