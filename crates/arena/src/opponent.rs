//! An opponent as it is typed: a level such as `hard` or `hard:NODES@WEIGHTS`, or a program such as `py:FILE`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use parlour_catalog::{AnyBot, AnyGame, AnyTable, AnyView, Forfeit, OpponentSpec, Program, Protocol};
use parlour_core::{Seat, Thinking};

use crate::error::OpponentError;
use crate::program::{
    Clock, Conditions, Departure, EngineSettings, JsonBot, Launch, Log, UgiBot, empty_if_full,
};

const USUAL_TURN: Duration = Duration::from_secs(1);
/// Agents are written to Kaggle's limit, and few of them ask for it.
const KAGGLE_TURN: Duration = Duration::from_secs(2);
const KAGGLE_OVERAGE: Duration = Duration::from_mins(1);
const MAX_WEIGHTS: u64 = parlour_learn::Network::MAX_BYTES as u64;
/// The options that Kaggle's `columns`, `rows` and `inarow` come from.
const KAGGLE_OPTIONS: [&str; 3] = ["width", "height", "connect"];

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
        .map(|log| Log { file: log.to_owned(), heading: format!("{}, seat {seat}", game.name()) });
    Opponent::parse(text, game)?.seat(table, seat, Conditions { log, ..Conditions::default() }, false)
}

/// Whether [`opponent`] would run a command for `text`. Never let it do so for text from somebody else.
pub fn is_program(text: &str) -> bool {
    OpponentSpec::parse(text).program().is_some()
}

pub(crate) fn is_kaggles(text: &str) -> bool {
    OpponentSpec::parse(text).program().is_some_and(|program| program.protocol() == Protocol::Kaggle)
}

/// An opponent that has been checked, and can be seated any number of times.
#[derive(Debug)]
pub(crate) enum Opponent {
    Level { game: &'static dyn AnyGame, name: String, weights: Option<Weights> },
    Program { protocol: Protocol, launch: Launch, engine: EngineSettings },
}

/// A file of weights. It is read once, so that a trainer may write the next ones while the games go on.
#[derive(Debug)]
pub(crate) struct Weights {
    path: PathBuf,
    bytes: OnceLock<Vec<u8>>,
}

impl Weights {
    fn give_to(&self, bot: &mut dyn AnyBot) -> Result<(), OpponentError> {
        let refused = |reason: String| OpponentError::Weights { path: self.path.clone(), reason };
        let mut bytes = Vec::new();
        if self.bytes.get().is_none() {
            let read =
                File::open(&self.path).and_then(|file| file.take(MAX_WEIGHTS + 1).read_to_end(&mut bytes));
            if read.map_err(|error| refused(error.to_string()))? as u64 > MAX_WEIGHTS {
                return Err(refused(format!("the file has over {} MiB", MAX_WEIGHTS >> 20)));
            }
        }
        bot.set_weights(self.bytes.get_or_init(|| bytes)).map_err(|error| refused(error.to_string()))
    }
}

impl Opponent {
    pub(crate) fn parse(text: &str, game: &'static dyn AnyGame) -> Result<Self, OpponentError> {
        if let Some(program) = OpponentSpec::parse(text).program() {
            let (launch, engine) = launch(program, game)?;
            return Ok(Self::Program { protocol: program.protocol(), launch, engine });
        }
        let (name, file) =
            text.split_once('@').map_or((text, None), |(name, file)| (name, Some(file.trim())));
        game.opponent(name).map_err(OpponentError::Unknown)?;
        let weights = file.map(|file| Weights { path: file.into(), bytes: OnceLock::new() });
        Ok(Self::Level { game, name: name.to_owned(), weights })
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(self, Self::Program { .. })
    }

    /// Checks that a level's weights fit it, or that a program is there to be run, without running it.
    pub(crate) fn find(&self) -> Result<(), OpponentError> {
        match self {
            Self::Level { game, name, weights } => level(*game, name, weights.as_ref()).map(drop),
            Self::Program { launch, .. } => launch.find().map(drop),
        }
    }

    /// With `is_checked`, nothing in this machine's settings may hide a fault of the program.
    pub(crate) fn seat(
        &self,
        table: &dyn AnyTable,
        seat: Seat,
        conditions: Conditions,
        is_checked: bool,
    ) -> Result<Box<dyn AnyBot>, OpponentError> {
        let (protocol, launch, engine) = match self {
            Self::Level { game, name, weights } => return level(*game, name, weights.as_ref()),
            Self::Program { protocol, launch, engine } => (*protocol, launch, engine),
        };
        let mut command = launch.find()?;
        if is_checked {
            command.env_remove("PYTHONUNBUFFERED");
        }
        let clock = match protocol {
            Protocol::Kaggle => Clock::new(conditions.time, KAGGLE_TURN).with_overage(KAGGLE_OVERAGE),
            _ => Clock::new(conditions.time, USUAL_TURN).with_margin(engine.margin),
        };
        let conditions = Conditions { launch: Some(launch.clone()), ..conditions };
        let refused = |reason| launch.refusal(reason);
        Ok(if protocol == Protocol::Ugi {
            Box::new(
                UgiBot::start(command, table.options(), engine.clone(), clock, conditions)
                    .map_err(refused)?,
            )
        } else {
            Box::new(JsonBot::start(command, table, seat, clock, conditions).map_err(refused)?)
        })
    }
}

fn level(
    game: &dyn AnyGame,
    name: &str,
    weights: Option<&Weights>,
) -> Result<Box<dyn AnyBot>, OpponentError> {
    let mut bot = game.opponent(name).map_err(OpponentError::Unknown)?;
    weights.map_or(Ok(()), |weights| weights.give_to(&mut *bot)).map(|()| bot)
}

fn launch(program: &Program, game: &dyn AnyGame) -> Result<(Launch, EngineSettings), OpponentError> {
    let has_option = |key: &&str| game.options().iter().any(|option| option.key == *key);
    let (text, mut engine) = (program.command(), EngineSettings::default());
    let launch = match program.protocol() {
        Protocol::Ugi if !game.traits().speaks_ugi => return Err(OpponentError::NotFour),
        Protocol::Kaggle if !KAGGLE_OPTIONS.iter().all(has_option) => return Err(OpponentError::NotConnectX),
        Protocol::Kaggle => Launch::kaggle(text)?,
        Protocol::Python => Launch::python(text)?,
        Protocol::Ugi => {
            let mut words = Launch::words(text)?;
            engine = EngineSettings::take_from(&mut words)?;
            Launch::Command(words)
        }
        _ => Launch::Command(Launch::words(text)?),
    };
    Ok((launch, engine))
}

/// Sits in for a program that would not start, and forfeits for it.
pub(crate) struct Absent {
    pub(crate) error: OpponentError,
    pub(crate) conditions: Conditions,
}

impl AnyBot for Absent {
    fn choose(&mut self, _view: &dyn AnyView, _thinking: &mut Thinking) -> Result<String, Forfeit> {
        Err(Forfeit::new(self.error.to_string()))
    }

    fn finish(&mut self, _view: &dyn AnyView) {
        self.conditions.report(Departure { fault: Some(self.error.to_string()), ..Departure::default() });
    }
}
