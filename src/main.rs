//! The `parlour` command.

use std::env;

/// A busy server spends a fifth of its time in the system's allocator.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    parlour::run(env::current_exe().unwrap_or_else(|_| "parlour".into()), env::args_os()).into()
}
