//! What a socket carries.

use axum::extract::ws::Utf8Bytes;
use parlour_core::Seat;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::identity::digest;
use crate::limits;
use crate::problem::{Code, Problem, invalid};
use crate::sitting::State;

#[derive(Debug, PartialEq)]
pub(crate) enum Incoming {
    Hello { key: Option<String> },
    Ping,
    Order(Order),
}

/// A command, with the id that its answer will carry.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Order {
    pub(crate) id: String,
    pub(crate) command: Command,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Command {
    Act { seq: u32, action: String },
    Sit { name: Option<String>, seat: Option<Seat> },
    Takeback { seq: u32 },
    Answer { accept: bool, ply: Option<usize> },
    Resign { seat: Option<Seat> },
    Rematch { rotate: Option<bool> },
    Pace { pace_ms: Option<u64>, paused: Option<bool> },
}

impl Order {
    /// What a table remembers, to know this very order if it comes again.
    pub(crate) fn receipt(&self) -> String {
        digest(&to_json(self))[..16].to_owned()
    }
}

/// A message that could not be read, with its id if that much could.
#[derive(Debug)]
pub(crate) struct Unreadable {
    pub(crate) id: Option<String>,
    pub(crate) problem: Problem,
}

impl From<Problem> for Unreadable {
    fn from(problem: Problem) -> Self {
        Self { id: None, problem }
    }
}

pub(crate) fn too_large() -> Problem {
    Code::TooLarge.because(format!("a message may have up to {} bytes", limits::MESSAGE_BYTES))
}

pub(crate) fn parse(text: &str) -> Result<Incoming, Unreadable> {
    if text.len() > limits::MESSAGE_BYTES {
        return Err(too_large().into());
    }
    let message: Value = serde_json::from_str(text).map_err(Problem::from)?;
    match message["type"].as_str() {
        Some("ping") => Ok(Incoming::Ping),
        Some("hello") => {
            Ok(Incoming::Hello { key: Option::deserialize(&message["key"]).map_err(Problem::from)? })
        }
        _ => {
            let id = command_id(&message["id"])?;
            match Command::deserialize(&message) {
                Ok(command) => Ok(Incoming::Order(Order { id, command })),
                Err(error) => Err(Unreadable { id: Some(id), problem: error.into() }),
            }
        }
    }
}

fn command_id(id: &Value) -> Result<String, Problem> {
    let most = limits::COMMAND_ID_CHARS;
    let id = id.as_str().filter(|id| (1..=most).contains(&id.chars().count()));
    id.map(str::to_owned)
        .ok_or_else(|| invalid(format!("a command needs an id, a string of 1 to {most} characters")))
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Outgoing<'a> {
    State(&'a State<'a>),
    Presence {
        connected: Vec<Seat>,
        watchers: usize,
    },
    Ack {
        id: &'a str,
        seq: u32,
    },
    Refused {
        id: &'a str,
        #[serde(flatten)]
        problem: &'a Problem,
    },
    Trouble(&'a Problem),
    Error(&'a Problem),
    Pong,
}

impl Outgoing<'_> {
    pub(crate) fn text(&self) -> Utf8Bytes {
        to_json(self).into()
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the server's messages are plain data")
}
