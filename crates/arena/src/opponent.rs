//! An opponent as it is typed: a level such as `hard`, `bot:COMMAND` or `ugi:COMMAND`.

use std::io;
use std::path::Path;

use parlour_catalog::{AnyBot, AnyGame, AnyTable, AnyView, Forfeit, UnknownName};
use parlour_core::text::excerpt;
use parlour_core::{Game, Seat, Thinking};
use parlour_four::Four;
use thiserror::Error;

use crate::program::{JsonBot, Terms, UgiBot, empty_if_full};

/// Why an opponent cannot be seated.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum OpponentError {
    /// The game has no such level.
    #[error("{0} (a program is written bot:COMMAND)")]
    Unknown(UnknownName),
    /// Nothing follows `bot:` or `ugi:`.
    #[error("a command must follow the colon, as in \"bot:python3 starter.py\"")]
    NoCommand,
    /// The command cannot be split into words.
    #[error("a quote is left open in the command {}", excerpt(.0))]
    OpenQuote(String),
    /// `ugi:` was used for another game.
    #[error("UGI engines play only Four-in-a-Row; seat this program with bot:COMMAND")]
    NotFour,
    /// The system would not run the program.
    #[error("cannot start '{}': {reason}{}", excerpt(program), start_hint(reason))]
    #[non_exhaustive]
    Start {
        /// The command's first word.
        program: String,
        /// What the system said.
        reason: io::Error,
    },
}

fn start_hint(reason: &io::Error) -> &'static str {
    match reason.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => {
            "; name a script after its interpreter, as in \"python3 bot.py\", and a program by its path, as in \"./bot\""
        }
        _ => "",
    }
}

/// Builds the opponent that `text` names, for `seat` in one game at `table`.
///
/// A program is started at once, and is told only the game's name, its options and the seat. Its standard
/// error is added to `log`, which starts afresh if it is full. Dropping the bot kills the program and its children.
pub fn opponent(
    text: &str,
    table: &dyn AnyTable,
    seat: Seat,
    log: Option<&Path>,
) -> Result<Box<dyn AnyBot>, OpponentError> {
    let game = parlour_catalog::game(table.game_name()).map_err(OpponentError::Unknown)?;
    let log = log
        .inspect(|log| empty_if_full(log))
        .map(|log| (log.to_owned(), format!("{}, seat {seat}", game.name())));
    Opponent::parse(text, game)?.seat(table, seat, &Terms { log, ..Terms::default() })
}

/// Whether [`opponent`] would run a command for `text`. Never let it do so for text from somebody else.
pub fn is_program(text: &str) -> bool {
    split_protocol(text).is_some()
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Protocol {
    JsonLines,
    Ugi,
}

fn split_protocol(text: &str) -> Option<(Protocol, &str)> {
    let (prefix, command) = text.split_once(':')?;
    match prefix.trim().to_lowercase().as_str() {
        "bot" => Some((Protocol::JsonLines, command)),
        "ugi" => Some((Protocol::Ugi, command)),
        _ => None,
    }
}

/// An opponent that has been checked, and can be seated any number of times.
#[derive(Debug)]
pub(crate) enum Opponent {
    Level { game: &'static dyn AnyGame, name: String },
    Program { protocol: Protocol, words: Vec<String> },
}

impl Opponent {
    pub(crate) fn parse(text: &str, game: &'static dyn AnyGame) -> Result<Self, OpponentError> {
        match split_protocol(text) {
            Some((Protocol::Ugi, _)) if game.name() != Four::NAME => Err(OpponentError::NotFour),
            Some((protocol, command)) => Ok(Self::Program { protocol, words: split_command(command)? }),
            None => {
                game.opponent(text).map_err(OpponentError::Unknown)?;
                Ok(Self::Level { game, name: text.to_owned() })
            }
        }
    }

    /// Checks that a program is there to be run, without running it.
    pub(crate) fn find(&self) -> Result<(), OpponentError> {
        match self {
            Self::Program { words, .. } if which::which(&words[0]).is_err() => {
                let reason = io::Error::new(io::ErrorKind::NotFound, "there is no such executable");
                Err(OpponentError::Start { program: words[0].clone(), reason })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn seat(
        &self,
        table: &dyn AnyTable,
        seat: Seat,
        terms: &Terms,
    ) -> Result<Box<dyn AnyBot>, OpponentError> {
        let (protocol, words) = match self {
            Self::Level { game, name } => return game.opponent(name).map_err(OpponentError::Unknown),
            Self::Program { protocol, words } => (protocol, words),
        };
        let refused = |reason| OpponentError::Start { program: words[0].clone(), reason };
        Ok(match protocol {
            Protocol::JsonLines => Box::new(JsonBot::start(words, table, seat, terms).map_err(refused)?),
            Protocol::Ugi => Box::new(UgiBot::start(words, table.options(), terms).map_err(refused)?),
        })
    }
}

/// Sits in for a program that would not start, and forfeits for it.
pub(crate) struct Absent(pub(crate) OpponentError);

impl AnyBot for Absent {
    fn choose(&mut self, _view: &dyn AnyView, _thinking: &mut Thinking) -> Result<String, Forfeit> {
        Err(Forfeit::new(self.0.to_string()))
    }
}

fn split_command(command: &str) -> Result<Vec<String>, OpponentError> {
    // On Windows a backslash separates folders, and escapes nothing.
    let literal = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
    let words = shlex::split(&literal).ok_or_else(|| OpponentError::OpenQuote(command.to_owned()))?;
    if words.is_empty() { Err(OpponentError::NoCommand) } else { Ok(words) }
}
