//! The command line and its commands.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands;
use crate::failure::usage;
use crate::flags::Shared;

/// Play, study and write opponents for Chickapig, hex Qwirkle and Four-in-a-Row
///
/// With no command, Parlour opens its menu.
#[derive(Parser)]
#[command(name = "parlour", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    Play(commands::play::Args),
    Score(commands::score::Args),
    Resume(commands::resume::Args),
    Replay(commands::replay::Args),
    Review(commands::review::Args),
    Hint(commands::hint::Args),
    #[command(alias = "analyze")]
    Analyse(commands::analyse::Args),
    Puzzle(commands::puzzle::Args),
    Record(commands::record::Args),
    Games(commands::games::Args),
    Export(commands::export::Args),
    Delete(commands::delete::Args),
    Backup(commands::backup::Args),
    Restore(commands::backup::RestoreArgs),
    Serve(commands::serve::Args),
    Solve(commands::solve::Args),
    Simulate(commands::simulate::Args),
    Arena(commands::arena::Args),
    CheckBot(commands::check_bot::Args),
    Train(commands::train::Args),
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
                | Self::Delete(_)
                | Self::Backup(_)
                | Self::Restore(_)
                | Self::Serve(_)
                | Self::Book(_)
                | Self::Completions(_)
                | Self::Manual(_)
        )
    }
}

pub(crate) fn run(program: PathBuf, command_line: impl IntoIterator<Item = OsString>) -> Result<()> {
    let Cli { command, mut shared } = Cli::parse_from(command_line);
    shared.program = program;
    if !shared.options.is_empty() && !command.as_ref().is_some_and(Command::takes_options) {
        return Err(usage(
            "this command takes no game options; they go as in `parlour play four -o width=8`",
        ));
    }
    let Some(command) = command else { return commands::menu::run(&shared) };
    match command {
        Command::Play(args) => commands::play::run(&args, &shared),
        Command::Score(args) => commands::score::run(&args, &shared),
        Command::Resume(args) => commands::resume::run(&args, &shared),
        Command::Replay(args) => commands::replay::run(&args, &shared),
        Command::Review(args) => commands::review::run(&args, &shared),
        Command::Hint(args) => commands::hint::run(&args, &shared),
        Command::Analyse(args) => commands::analyse::run(&args, &shared),
        Command::Puzzle(args) => commands::puzzle::run(&args, &shared),
        Command::Record(args) => commands::record::run(&args, &shared),
        Command::Games(args) => commands::games::run(&args, &shared),
        Command::Export(args) => commands::export::run(&args),
        Command::Delete(args) => commands::delete::run(&args),
        Command::Backup(args) => commands::backup::run(&args),
        Command::Restore(args) => commands::backup::restore(&args),
        Command::Serve(args) => commands::serve::run(&args, &shared),
        Command::Solve(args) => commands::solve::run(&args, &shared),
        Command::Simulate(args) => commands::simulate::run(&args, &shared),
        Command::Arena(args) => commands::arena::run(&args, &shared),
        Command::CheckBot(args) => commands::check_bot::run(&args, &shared),
        Command::Train(args) => commands::train::run(&args, &shared),
        Command::Engine(args) => commands::engine::run(&args, &shared),
        Command::Bench(args) => commands::bench::run(&args, &shared),
        Command::Book(args) => commands::book::run(&args, &shared),
        Command::Rules(args) => commands::rules::run(&args, &shared),
        Command::Inspect(args) => commands::inspect::run(&args, &shared),
        Command::Perft(args) => commands::perft::run(&args, &shared),
        Command::Completions(args) => commands::completions::run(&args, Cli::command()),
        Command::Manual(args) => commands::manual::run(&args, Cli::command()),
    }
}
