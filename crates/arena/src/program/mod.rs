//! Outside programs in a seat: their processes, their clocks and the two protocols that they speak.

mod clock;
mod errors;
mod json_lines;
mod output;
mod process;
mod ugi;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use errors::empty_if_full;
pub(crate) use json_lines::{JsonBot, read_reply};
use process::Process;
pub use process::kill_programs;
pub(crate) use ugi::UgiBot;

/// The conditions that a program plays under.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    /// Its time for a turn, in place of any deadline that it is handed.
    pub(crate) time: Option<Duration>,
    /// The file that its standard error is added to, and the heading to put above it.
    pub(crate) log: Option<(PathBuf, String)>,
    /// Whether to spend a few seconds on finding out why a reply did not come.
    pub(crate) diagnose: bool,
}
