//! The command line: its commands and the flags that they share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use parlour_catalog::{AnyGame, AnyTable};
use parlour_core::{Options, Rng};
use parlour_tui::Terminal;

use crate::commands;
use crate::failure::usage;

const MAX_THREADS: i64 = 1024;

/// Play, study and write opponents for Chickapig, hex Qwirkle and Four-in-a-Row
///
/// With no command, Parlour opens its menu.
#[derive(Parser)]
#[command(name = "parlour", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    Play(commands::play::Args),
    Resume(commands::resume::Args),
    Replay(commands::replay::Args),
    Review(commands::review::Args),
    Hint(commands::hint::Args),
    Puzzle(commands::puzzle::Args),
    Record(commands::record::Args),
    Games(commands::games::Args),
    Export(commands::export::Args),
    Serve(commands::serve::Args),
    Solve(commands::solve::Args),
    Simulate(commands::simulate::Args),
    Arena(commands::arena::Args),
    CheckBot(commands::check_bot::Args),
    Engine(commands::engine::Args),
    Bench(commands::bench::Args),
    Book(commands::book::Args),
    Rules(commands::rules::Args),
    Inspect(commands::inspect::Args),
    Perft(commands::perft::Args),
    Completions(commands::completions::Args),
    Manual(commands::manual::Args),
}

impl Command {
    fn takes_options(&self) -> bool {
        !matches!(
            self,
            Self::Resume(_)
                | Self::Replay(_)
                | Self::Puzzle(_)
                | Self::Record(_)
                | Self::Games(_)
                | Self::Export(_)
                | Self::Serve(_)
                | Self::Book(_)
                | Self::Completions(_)
                | Self::Manual(_)
        )
    }
}

pub(crate) fn run(program: PathBuf, command_line: impl IntoIterator<Item = OsString>) -> Result<()> {
    let Cli { command, shared } = Cli::parse_from(command_line);
    let shared = Shared { program, ..shared };
    if !shared.options.is_empty() && !command.as_ref().is_some_and(Command::takes_options) {
        return Err(usage(
            "this command takes no game options; they go as in `parlour play four -o width=8`",
        ));
    }
    let Some(command) = command else { return commands::menu::run(&shared) };
    match command {
        Command::Play(args) => commands::play::run(&args, &shared),
        Command::Resume(args) => commands::resume::run(&args, &shared),
        Command::Replay(args) => commands::replay::run(&args, &shared),
        Command::Review(args) => commands::review::run(&args, &shared),
        Command::Hint(args) => commands::hint::run(&args, &shared),
        Command::Puzzle(args) => commands::puzzle::run(&args, &shared),
        Command::Record(args) => commands::record::run(&args, &shared),
        Command::Games(args) => commands::games::run(&args, &shared),
        Command::Export(args) => commands::export::run(&args),
        Command::Serve(args) => commands::serve::run(&args, &shared),
        Command::Solve(args) => commands::solve::run(&args, &shared),
        Command::Simulate(args) => commands::simulate::run(&args, &shared),
        Command::Arena(args) => commands::arena::run(&args, &shared),
        Command::CheckBot(args) => commands::check_bot::run(&args, &shared),
        Command::Engine(args) => commands::engine::run(&args, &shared),
        Command::Bench(args) => commands::bench::run(&args, &shared),
        Command::Book(args) => commands::book::run(&args, &shared),
        Command::Rules(args) => commands::rules::run(&args, &shared),
        Command::Inspect(args) => commands::inspect::run(&args, &shared),
        Command::Perft(args) => commands::perft::run(&args, &shared),
        Command::Completions(args) => commands::completions::run(&args),
        Command::Manual(args) => commands::manual::run(&args),
    }
}

/// The flags that may stand with any command.
#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub(crate) struct Shared {
    /// Set a game option (repeatable); `parlour rules GAME` lists them
    #[arg(short = 'o', long = "option", value_name = "KEY=VALUE", global = true)]
    options: Vec<String>,
    /// Seed for dice, tiles and opponents, to repeat a run exactly
    #[arg(long, value_name = "N", global = true)]
    pub(crate) seed: Option<u64>,
    /// Threads to use
    #[arg(long, value_name = "N", global = true, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub(crate) threads: Option<u16>,
    /// Print results as JSON
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Play by lines, with no screen (automatic when piped)
    #[arg(long, global = true)]
    plain: bool,
    /// Draw screens in ASCII only
    #[arg(long, global = true)]
    ascii: bool,
    /// A file that starts this command again.
    #[arg(skip)]
    pub(crate) program: PathBuf,
}

impl Shared {
    /// The user's terminal, as the flags ask for it.
    pub(crate) fn terminal(&self) -> Terminal {
        let terminal = Terminal::new().with_plain(self.plain).with_ascii(self.ascii);
        terminal.with_threads(self.threads_or_all()).with_seed(self.seed)
    }

    /// The `-o` options, as typed.
    pub(crate) fn options(&self) -> Result<Options> {
        Options::parse(&self.options).map_err(usage)
    }

    /// `--seed`, or a fresh one on each call.
    pub(crate) fn seed_or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(Rng::fresh_seed)
    }

    /// `--threads`, or one for each core.
    pub(crate) fn threads_or_all(&self) -> usize {
        self.threads
            .map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }

    /// A table of `game` with the `-o` options, before any action.
    pub(crate) fn table(&self, game: &dyn AnyGame) -> Result<Box<dyn AnyTable>> {
        game.table(&self.options()?, self.seed_or_fresh()).map_err(usage)
    }
}

/// The `GAME` argument.
#[derive(Args)]
pub(crate) struct GameArg {
    /// chickapig, qwirkle or four
    #[arg(value_parser = parlour_catalog::game)]
    pub(crate) game: &'static dyn AnyGame,
}
