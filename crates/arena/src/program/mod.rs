//! Outside programs in a seat: their processes, their clocks and the two protocols that they speak.

mod clock;
mod conditions;
mod errors;
mod json_lines;
mod launch;
mod output;
mod own_time;
mod plan;
mod process;
mod silence;
mod submission;
mod ugi;
mod waiting_room;

pub(crate) use clock::Clock;
pub(crate) use conditions::{Conditions, Departure};
pub(crate) use errors::{Log, empty_if_full};
#[cfg(feature = "fuzzing")]
pub(crate) use json_lines::read_reply;
pub(crate) use json_lines::{JsonBot, out_of_step};
pub(crate) use launch::Launch;
pub use launch::join_command;
pub use process::kill_programs;
pub(crate) use ugi::{EngineSettings, UgiBot};
pub(crate) use waiting_room::{WaitingPlace, WaitingRoom};
