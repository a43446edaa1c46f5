//! What a socket carries.

use parlour_core::Seat;
use parlour_sitting::{Millis, Reaction, State};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::limits;
use crate::problem::{Code, Problem, invalid};
use crate::visitor::digest;

/// A message from the page.
#[derive(Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each message explains its fields")]
pub enum Incoming {
    /// The first message. With `curtain`, a shared screen is sent no hand until it lifts the curtain.
    Hello { key: Option<String>, curtain: Option<bool> },
    /// A sign of life. With `next_ms` it promises another, and is shown as disconnected if that fails to come.
    /// A `hidden` page is not being looked at.
    Ping { next_ms: Option<Millis>, hidden: Option<bool> },
    /// A command.
    #[serde(skip)]
    Order(Order),
}

/// A command, with the id that its answer will carry.
#[derive(Debug, PartialEq, Serialize)]
pub struct Order {
    /// The client's name for it.
    pub id: String,
    /// What it asks.
    pub command: ClientCommand,
}

/// A command as the page writes it. `seq` is that of the state in which the player decided.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "Command", optional_fields))]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the protocol's manual has the table")]
pub enum ClientCommand {
    Act {
        seq: u32,
        action: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        random: Option<bool>,
    },
    Sit {
        name: Option<String>,
        seat: Option<Seat>,
    },
    Takeback {
        seq: u32,
    },
    Answer {
        accept: bool,
        ply: Option<usize>,
    },
    Resign {
        seat: Option<Seat>,
    },
    Leave {
        seat: Option<Seat>,
    },
    Free {
        seat: Seat,
    },
    HandOver {
        seat: Seat,
    },
    CallOff,
    Decline,
    SeeResult,
    React {
        reaction: Reaction,
    },
    GiveTime {
        seat: Seat,
    },
    OfferRematch,
    AnswerRematch {
        accept: bool,
    },
    Pace {
        pace_ms: Option<Millis>,
        paused: Option<bool>,
    },
    Lift {
        seat: Option<Seat>,
    },
}

impl Order {
    /// What a table remembers, to know this very order if it comes again. Stored tables hold these.
    pub(crate) fn receipt(&self) -> String {
        digest(&to_json(self))[..16].to_owned()
    }
}

/// A message that could not be read.
#[derive(Debug)]
pub struct Unreadable {
    /// Its id, if that much could.
    pub id: Option<String>,
    /// What is wrong with it.
    pub problem: Problem,
}

impl From<Problem> for Unreadable {
    fn from(problem: Problem) -> Self {
        Self { id: None, problem }
    }
}

impl Incoming {
    /// Reads a message.
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let most = limits::MESSAGE_BYTES;
        if text.len() > most {
            return Err(Code::TooLarge.because(format_args!("a message may have up to {most} bytes")).into());
        }
        let message: Value = serde_json::from_str(text).map_err(Problem::from)?;
        if matches!(message["type"].as_str(), Some("hello" | "ping")) {
            return Ok(Self::deserialize(&message).map_err(Problem::from)?);
        }
        let id = command_id(&message["id"])?;
        match ClientCommand::deserialize(&message) {
            Ok(command) => Ok(Self::Order(Order { id, command })),
            Err(error) => Err(Unreadable { id: Some(id), problem: error.into() }),
        }
    }
}

fn command_id(id: &Value) -> Result<String, Problem> {
    let most = limits::COMMAND_ID_CHARS;
    let id = id.as_str().filter(|id| (1..=most).contains(&id.chars().count()));
    id.map(str::to_owned)
        .ok_or_else(|| invalid(format!("a command needs an id, a string of 1 to {most} characters")))
}

/// A message to the page.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
#[expect(missing_docs, reason = "each message explains its fields")]
pub enum Outgoing {
    /// The table as this screen may see it.
    State(Box<TableState>),
    /// The seats whose people are connected, and how many others look on.
    Presence { connected: Vec<Seat>, watchers: usize },
    /// The command with this `id` is stored, and was shown in the state `seq`.
    Ack { id: String, seq: u32 },
    /// The command with this `id` changed nothing.
    Refused {
        id: String,
        #[serde(flatten)]
        problem: Problem,
    },
    /// A computer's action or a loss on time could not be stored. It is tried again.
    Trouble(Problem),
    /// Why the socket is about to close.
    Error(Problem),
    /// The answer to a ping.
    Pong,
}

impl Outgoing {
    /// The answer to the command with this `id`, given the `seq` that shows its effect.
    pub fn answer(id: String, result: Result<u32, Problem>) -> Self {
        match result {
            Ok(seq) => Self::Ack { id, seq },
            Err(problem) => Self::Refused { id, problem },
        }
    }
}

/// A sitting's state, with what its driver knows.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct TableState {
    /// Grows by one with each change to the table.
    pub(crate) seq: u32,
    pub(crate) id: String,
    pub(crate) link: String,
    #[serde(flatten)]
    pub(crate) sitting: State,
    /// How many of its events the page should keep, before it appends `events`.
    pub(crate) events_from: usize,
    pub(crate) events: Vec<TableEvent>,
    /// What a computer said with its last action.
    pub(crate) remark: Option<String>,
}

/// An action, as a spectator sees it.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct TableEvent {
    pub(crate) text: String,
    pub(crate) owner: Option<Seat>,
    pub(crate) chance: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub(crate) scores: Option<Vec<i32>>,
}

/// The text of a message or an answer.
///
/// # Panics
/// If `value` is not plain data.
pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages are plain data")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_receipt_is_that_of_the_first_release() {
        let text = r#"{"type": "act", "id": "a", "seq": 2, "action": "4"}"#;
        let Ok(Incoming::Order(order)) = Incoming::parse(text) else { panic!("it is an order") };
        assert_eq!(
            order.receipt(),
            digest(r#"{"id":"a","command":{"type":"act","seq":2,"action":"4"}}"#)[..16]
        );
    }
}
