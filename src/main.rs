//! The `parlour` command.

mod cli;
mod commands;
mod failure;
mod interrupt;
mod source;
mod studied;

fn main() -> std::process::ExitCode {
    failure::exit_code(cli::run())
}
