//! The native part of the Python package. Doc comments on Python's classes and functions are their docstrings.
//!
//! `erased/` does the work, for any game. The other files translate.

mod arguments;
mod batch;
mod coach;
mod erased;
mod game;
mod json;
mod opponent;
mod patience;
mod search;
mod solver;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

/// Runs the `parlour` command, and gives its exit code. It may also end the process.
#[pyfunction]
fn run_command(py: Python<'_>, program: PathBuf, command_line: Vec<OsString>) -> u8 {
    py.detach(|| parlour::run(program, command_line))
}

/// The native part of Parlour. Import `parlour` instead.
#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::arguments::Illegal;
    #[pymodule_export]
    use super::batch::{Batch, Step};
    #[pymodule_export]
    use super::coach::{hint, label_views, load, review};
    #[pymodule_export]
    use super::game::{Game, State, Turn, View, games};
    #[pymodule_export]
    use super::opponent::Opponent;
    #[pymodule_export]
    use super::run_command;
    #[pymodule_export]
    use super::search::{Search, SearchResult};
    #[pymodule_export]
    use super::solver::{solve, solve_columns};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
