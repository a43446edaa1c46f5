//! Which opponent plays a seat.

use std::fmt;

use parlour_core::Participant;
use serde::{Deserialize, Serialize};

use crate::Adaptive;

/// Which opponent plays a seat. It displays, and is stored, as the text that people type.
///
/// ```
/// use parlour_catalog::OpponentSpec;
///
/// assert_eq!(OpponentSpec::parse(" Hard"), OpponentSpec::Level("hard".to_owned()));
/// assert_eq!(OpponentSpec::parse("Adaptive: 42").to_string(), "adaptive:42");
/// assert_eq!(OpponentSpec::parse("bot:./mine -x").program().unwrap().command(), "./mine -x");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
#[non_exhaustive]
pub enum OpponentSpec {
    /// A built-in level, in lower case. Whether a game has it is for the game to say.
    Level(String),
    /// The `adaptive` level, with its strength once that has been fitted or asked for.
    Adaptive(Option<Adaptive>),
    /// An outside program. Never run one that somebody else named.
    Program(Program),
}

impl OpponentSpec {
    /// Reads `LEVEL`, `adaptive`, `adaptive:N`, `bot:COMMAND`, `ugi:COMMAND`, `py:FILE` or `kaggle:FILE`.
    pub fn parse(text: &str) -> Self {
        if let Some(program) = Program::parse(text) {
            Self::Program(program)
        } else if let Some(adaptive) = Adaptive::parse(text) {
            Self::Adaptive(Adaptive::named(text).is_none().then_some(adaptive))
        } else {
            Self::Level(text.trim().to_ascii_lowercase())
        }
    }

    /// The opponent that plays for `player`; `None` for a person.
    pub fn of(player: &Participant) -> Option<Self> {
        player.opponent.as_deref().map(Self::parse)
    }

    /// The name under which a game lists it, without any strength; `None` for a program.
    pub fn level(&self) -> Option<&str> {
        match self {
            Self::Level(name) => Some(name),
            Self::Adaptive(_) => Some(Adaptive::NAME),
            Self::Program(_) => None,
        }
    }

    /// The outside program, if it is one.
    pub fn program(&self) -> Option<&Program> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }
}

impl fmt::Display for OpponentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(name) => f.write_str(name),
            Self::Adaptive(None) => f.write_str(Adaptive::NAME),
            Self::Adaptive(Some(fitted)) => fitted.fmt(f),
            Self::Program(program) => f.write_str(&program.text),
        }
    }
}

impl From<String> for OpponentSpec {
    fn from(text: String) -> Self {
        Self::parse(&text)
    }
}

impl From<OpponentSpec> for String {
    fn from(opponent: OpponentSpec) -> Self {
        opponent.to_string()
    }
}

/// An outside program, kept exactly as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    protocol: Protocol,
    text: String,
}

/// How an outside program is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// `bot:`, one JSON object a line.
    JsonLines,
    /// `ugi:`, the Universal Game Interface.
    Ugi,
    /// `py:`, a Python file with a function `choose(view)`.
    Python,
    /// `kaggle:`, a Python file with an agent for Kaggle's Connect X.
    Kaggle,
}

impl Program {
    fn parse(text: &str) -> Option<Self> {
        let protocol = match text.split_once(':')?.0.trim().to_lowercase().as_str() {
            "bot" => Protocol::JsonLines,
            "ugi" => Protocol::Ugi,
            "py" => Protocol::Python,
            "kaggle" => Protocol::Kaggle,
            _ => return None,
        };
        Some(Self { protocol, text: text.to_owned() })
    }

    /// How it is spoken to.
    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    /// What follows the colon.
    pub fn command(&self) -> &str {
        self.text.split_once(':').map_or("", |(_, command)| command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_opponents_are_written_as_they_were_read() {
        for text in ["hard", "adaptive", "adaptive:0", "adaptive:101", "bot:python3 A.py", " UGI : ./e"] {
            assert_eq!(OpponentSpec::parse(text).to_string(), text);
        }
    }

    #[test]
    fn only_a_known_level_is_built_in() {
        let four = crate::game("four").unwrap();
        let is_built_in = |text| four.built_in(&OpponentSpec::parse(text)).is_ok();
        assert_eq!(["Hard", "adaptive", "adaptive:7"].map(is_built_in), [true; 3]);
        assert_eq!(["harder", "adaptive:101", "bot:hard"].map(is_built_in), [false; 3]);
    }
}
