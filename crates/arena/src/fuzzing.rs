//! The parsers of other programs' text, for fuzz targets.

use parlour_core::Seat;

use crate::program::read_reply;
use crate::ugi::command::Command;
use crate::ugi::reply::Reply;

/// The action in a bot's line, for a table to take or refuse.
pub fn bot_reply(line: &str) -> &str {
    read_reply(line)
}

/// Reads a line both as an engine's reply and as a command to an engine, and describes what it found.
pub fn ugi_line(line: &str) -> String {
    let command = Command::parse(line);
    let time = if let Ok(Some(Command::Go(limits))) = &command { limits.time(Seat::FIRST) } else { None };
    format!("{:?} {command:?} {time:?}", Reply::parse(line))
}
