//! `parlour arena`

use std::fs::{self, File};
use std::io::{BufReader, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use parlour_arena::{ArenaError, Openings, Page, Progress, Report, Run, Settings, Shard, Sprt, Tournament};
use parlour_catalog::AnyGame;
use parlour_core::text::counted;
use parlour_core::{Options, Position};

use crate::failure::{shown, tell, usage};
use crate::flags::Shared;
use crate::interrupt;
use crate::position_file::PositionFile;

/// The most games of an SPRT, unless `--games` says otherwise.
const SPRT_GAMES: usize = 20_000;

/// Play opponents and your own bots against each other, and rate them
///
/// Every pairing plays the same deals and openings with the seats turned. Programs are not sandboxed: they
/// can do whatever you can.
#[derive(clap::Args)]
#[command(subcommand_negates_reqs = true, disable_help_subcommand = true)]
#[command(
    override_usage = "parlour arena [OPTIONS] <GAME> <[NAME=]OPPONENT>...\n       parlour arena merge [OPTIONS] <DIR>..."
)]
#[command(after_help = "Examples:
  parlour arena four easy medium hard
  parlour arena qwirkle \"mine=bot:python3 starter.py\" easy --games 200 --save games
  parlour arena chickapig new=bot:./new old=bot:./old --sprt 0,20")]
pub(crate) struct Args {
    #[command(subcommand)]
    merge: Option<Subcommand>,
    /// chickapig, qwirkle or four
    #[arg(value_parser = parlour_catalog::game, required = true)]
    game: Option<&'static dyn AnyGame>,
    /// A level such as hard, hard:NODES or hard@WEIGHTS, or a program as py:FILE, kaggle:FILE, bot:COMMAND or ugi:COMMAND
    #[arg(value_name = "[NAME=]OPPONENT", required = true)]
    players: Vec<String>,
    /// Games for each pairing, or each table of three or four [default: 100; with --sprt, up to 20000]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// Time for a whole turn [default: levels search to a node budget, and programs get 1000]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Time for a program's turn, if it is not to be --movetime
    #[arg(long, value_name = "MS")]
    bot_time: Option<u32>,
    /// Play only the first opponent against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Start each game with N random actions [default: 3 in four, unless a Kaggle agent plays or a position is given; else 0]
    #[arg(long, value_name = "N")]
    opening: Option<usize>,
    /// Start from the positions in FILE, one a line; or from `balanced` ones, which the solver proves drawn
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    openings: Option<PathBuf>,
    /// Start every game from this position: its actions, or its JSON
    #[arg(long, value_name = "POSITION", conflicts_with_all = ["openings", "position"])]
    from: Option<String>,
    #[command(flatten)]
    position: PositionFile,
    /// Stop once it is clear whether the first of two opponents is ELO1 stronger, or only ELO0 (logistic Elo)
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Do not measure the luck of each game, which takes longer than quick players do
    #[arg(long)]
    no_luck: bool,
    /// Keep the results, records and logs in DIR; the same command then resumes the run
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Play only part I of N, from 1/N, for `parlour arena merge`; needs --save and --seed
    #[arg(long, value_name = "I/N", requires = "save")]
    shard: Option<Shard>,
    /// Let the opponents that the saved run lacks enter late, and play only their games
    #[arg(long, requires = "save", conflicts_with = "shard")]
    add: bool,
    /// Forget this player's saved games and play them again, as after mending it (repeatable)
    #[arg(long, value_name = "NAME", requires = "save", conflicts_with = "shard")]
    replay: Vec<String>,
    #[command(flatten)]
    sheets: Box<Sheets>,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Report on a run from its saved shards
    Merge {
        /// The folders that the shards were saved in, or their files of results
        #[arg(value_name = "DIR", required = true)]
        sources: Vec<PathBuf>,
    },
}

#[derive(clap::Args)]
struct Sheets {
    /// Print the standings as CSV
    #[arg(long, global = true, conflicts_with = "json")]
    csv: bool,
    /// Also write every game's result to FILE, as CSV
    #[arg(long, value_name = "FILE", global = true)]
    games_csv: Option<PathBuf>,
    /// Also write the report to FILE as one web page, kept current while the games are played
    #[arg(long, value_name = "FILE", global = true)]
    html: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    args.sheets.check_files(args.save.as_deref())?;
    match (&args.merge, args.game) {
        (None, Some(game)) => play(game, args, shared),
        (Some(Subcommand::Merge { sources }), None) => {
            let logs = sources.first().map(|folder| folder.join("logs"));
            publish(&parlour_arena::merge(sources)?, logs.as_deref(), &args.sheets, shared)
        }
        _ => Err(usage("name a game and its opponents, or merge and its folders")),
    }
}

fn play(game: &'static dyn AnyGame, args: &Args, shared: &Shared) -> Result<()> {
    let tournament = Tournament::new(game, settings(game, args, shared)?).map_err(usage)?;
    let mut run = Run::default();
    (run.threads, run.shard, run.stop) = (shared.threads_or_all(), args.shard, interrupt::watch()?);
    run.logs =
        args.save.clone().or_else(|| parlour_store::data_folder().ok()).map(|folder| folder.join("logs"));
    (run.save, run.replay, run.page) = (args.save.clone(), args.replay.clone(), args.sheets.html.clone());
    run.skips_luck = args.no_luck;
    let bar = progress_bar()?;
    let report = run.play(&tournament, |progress| show(&bar, progress));
    bar.finish_and_clear();
    let report = report.map_err(|error| match error {
        ArenaError::Mismatch { .. } => {
            anyhow::anyhow!("{error}; repeat its command, or --save to another folder. --add lets new players in, and --replay NAME takes a changed one")
        }
        ArenaError::Settings(_) => usage(error),
        other => other.into(),
    })?;
    publish(&report, run.logs.as_deref(), &args.sheets, shared)?;
    match run.written_logs(&tournament).as_slice() {
        [] => {}
        [log] => tell(format_args!("A program's standard error is in {}", shown(log))),
        [log, ..] => {
            tell(format_args!("The programs' standard error is in {}", shown(log.parent().unwrap_or(log))));
        }
    }
    if run.stop.is_raised() && !report.is_complete() {
        let advice = if !args.replay.is_empty() {
            "The same command without --replay resumes it"
        } else if args.save.is_some() {
            "The same command resumes it"
        } else {
            "With --save DIR it could be resumed"
        };
        tell(format_args!("The run was interrupted. {advice}."));
        drop(tournament);
        interrupt::exit();
    }
    Ok(())
}

fn settings(game: &dyn AnyGame, args: &Args, shared: &Shared) -> Result<Settings> {
    if args.shard.is_some() && shared.seed.is_none() {
        return Err(usage("--shard needs --seed, so that all shards play parts of one run"));
    }
    let saved = args.save.as_deref().map(Settings::saved_in).transpose()?.flatten();
    let options = saved.iter().fold(shared.options()?, |chosen, saved| saved.meaning_of(chosen));
    let set_up =
        |position: &Position| Ok((game.set_up(&options, position, 0)?, serde_json::to_string(position)?));
    let (table, position) = args.position.with(set_up)?.unzip();
    let options = table.map_or(options, |table| table.options().clone());
    let mut settings = Settings::new(game, &options, &args.players).map_err(usage)?;
    settings.seed =
        shared.seed.or(saved.as_ref().map(|saved| saved.seed)).unwrap_or_else(|| shared.seed_or_fresh());
    settings.games = args.games.or(args.sprt.map(|_| SPRT_GAMES)).unwrap_or(settings.games);
    if let Some(openings) =
        openings(game, &options, position.as_ref().or(args.from.as_ref()), args.openings.as_deref())?
    {
        (settings.openings, settings.opening) = (openings, 0);
    }
    settings.opening = args.opening.or(saved.as_ref().map(|saved| saved.opening)).unwrap_or(settings.opening);
    (settings.movetime, settings.bot_time) = (args.movetime, args.bot_time);
    (settings.gauntlet, settings.sprt) = (args.gauntlet, args.sprt);
    Ok(match saved {
        Some(saved) => settings.continuing(&saved, args.add),
        None => settings,
    })
}

fn openings(
    game: &dyn AnyGame,
    options: &Options,
    one: Option<&String>,
    file: Option<&Path>,
) -> Result<Option<Openings>> {
    let openings = match (one, file) {
        (Some(position), _) => Openings::one(game, options, position).map_err(usage)?,
        (_, Some(path)) if path == "balanced" => Openings::balanced(game, options).map_err(usage)?,
        (_, Some(path)) => {
            let file = BufReader::new(File::open(path).with_context(|| shown(path))?);
            Openings::read(game, options, file).with_context(|| shown(path))?
        }
        (None, None) => return Ok(None),
    };
    Ok(Some(openings))
}

fn progress_bar() -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} games, {elapsed}{msg}")?;
    Ok(ProgressBar::no_length().with_style(style))
}

fn show(bar: &ProgressBar, progress: Progress) {
    bar.set_position(progress.played as u64);
    if bar.length().is_none() {
        bar.set_length(progress.total as u64);
        // The games of an earlier run say nothing about the pace.
        bar.reset_eta();
        bar.enable_steady_tick(Duration::from_millis(250));
    } else if let Some(llr) = progress.llr {
        bar.set_message(format!(", LLR {llr:+.2}"));
    } else {
        bar.set_message(format!(", {:#} left", indicatif::HumanDuration(bar.eta())));
    }
}

/// Neither a closed pipe nor a bad file may cost another form of the results.
fn publish(report: &Report, logs: Option<&Path>, sheets: &Sheets, shared: &Shared) -> Result<()> {
    let printed = if sheets.csv { print_csv(report) } else { print(report, shared) };
    let games = sheets.games_csv.as_ref().map_or(Ok(()), |path| {
        File::create(path).and_then(|file| report.write_games_csv(file)).with_context(|| shown(path))
    });
    let mut page = Page::default();
    page.logs = logs;
    let write_page = |path: &PathBuf| fs::write(path, report.to_html(page)).with_context(|| shown(path));
    games.and(sheets.html.as_ref().map_or(Ok(()), write_page)).and(printed)
}

fn print_csv(report: &Report) -> Result<()> {
    let mut sheet = Vec::new();
    report.write_standings_csv(&mut sheet)?;
    report.notes().iter().for_each(tell);
    for player in report.players().iter().filter(|player| player.faults > 0) {
        let games = counted(player.faults, "game");
        tell(format_args!(
            "{} showed a fault at the end of {games}; without --csv, the report says which.",
            player.name
        ));
    }
    Ok(stdout().write_all(&sheet)?)
}

/// Prints a result as JSON or as text.
pub(crate) fn print(result: &(impl serde::Serialize + std::fmt::Display), shared: &Shared) -> Result<()> {
    let text = if shared.json { serde_json::to_string(result)? + "\n" } else { result.to_string() };
    Ok(stdout().write_all(text.as_bytes())?)
}

impl Sheets {
    /// Finds a mistyped path before the games are played, not after.
    fn check_files(&self, to_be_made: Option<&Path>) -> Result<()> {
        let is_there = |folder: &Path| folder == "" || folder.is_dir() || Some(folder) == to_be_made;
        for (path, kind) in [(&self.games_csv, "a CSV file"), (&self.html, "a page")] {
            let Some(path) = path else { continue };
            if path.is_dir() || !path.parent().is_some_and(is_there) {
                return Err(usage(format!("{} is not a file in a folder that exists", shown(path))));
            }
            if path.extension().is_some_and(|ending| ending == "json" || ending == "jsonl") {
                return Err(usage(format!("{} is named like a saved result, not like {kind}", shown(path))));
            }
        }
        Ok(())
    }
}
