//! The `parlour` command.

use std::env;

fn main() -> std::process::ExitCode {
    parlour::run(env::current_exe().unwrap_or_else(|_| "parlour".into()), env::args_os()).into()
}
