//! The `parlour` command as a function, for a program that carries it, such as the Python package.

mod cli;
mod commands;
mod episode;
mod failure;
mod flags;
mod game_to_study;
mod interrupt;
mod position_file;
mod source;
mod whole_file;

use std::ffi::OsString;
use std::io::{Write, stdout};
use std::path::PathBuf;

/// Runs a command line, whose first word is the command's name, and gives its exit code.
///
/// `program` is a file that starts the command again. Call this once, as the last thing that a process does:
/// a command may handle signals, and may exit.
pub fn run(program: PathBuf, command_line: impl IntoIterator<Item = OsString>) -> u8 {
    let code = failure::exit_code(cli::run(program, command_line));
    // Only a Rust `main` does this by itself.
    let _ = stdout().flush();
    code
}
