//! `ugi:COMMAND`: a Four-in-a-Row engine in a seat.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use parlour_catalog::{AnyBot, AnyView, Forfeit};
use parlour_core::text::{excerpt, printable, suggest};
use parlour_core::{Game, Options, Stop, Thinking};
use parlour_four::{Column, Four};

use super::clock::Clock;
use super::conditions::{Conditions, Departure};
use super::process::{EXIT_GRACE, Process};
use crate::error::OpponentError;
use crate::ugi::notation::{NOTATION_OPTION, Notation, option_name};
use crate::ugi::reply::Reply;

/// The bytes that an engine may write for one command, `info` lines included.
const ALLOWANCE: usize = 16 << 20;
/// How long an engine may take to obey `stop`.
const STOP_GRACE: Duration = Duration::from_secs(1);
/// An hour, as for a turn.
const MAX_MARGIN_MS: u64 = 3_600_000;

/// The words of an engine's command that are for Parlour, as fastchess and cutechess spell them.
#[derive(Clone, Debug, Default)]
pub(crate) struct EngineSettings {
    /// From `option.NAME=VALUE`.
    options: Vec<(String, String)>,
    /// From `timemargin=MS`.
    pub(crate) margin: Option<Duration>,
}

impl EngineSettings {
    pub(crate) fn take_from(words: &mut Vec<String>) -> Result<Self, OpponentError> {
        let mut settings = Self::default();
        for word in
            words.extract_if(1.., |word| word.starts_with("option.") || word.starts_with("timemargin="))
        {
            let refused = || OpponentError::EngineSetting(word.clone());
            let (key, value) =
                word.split_once('=').filter(|_| !word.contains(char::is_control)).ok_or_else(refused)?;
            if let Some(name) = key.strip_prefix("option.") {
                settings.options.push((name.to_owned(), value.to_owned()));
            } else {
                let margin = value.parse().ok().filter(|&ms| ms <= MAX_MARGIN_MS).ok_or_else(refused)?;
                settings.margin = Some(Duration::from_millis(margin));
            }
        }
        Ok(settings)
    }
}

pub(crate) struct UgiBot {
    settings: EngineSettings,
    process: Process,
    clock: Clock,
    options: Options,
    conditions: Conditions,
    /// Known once the engine has been greeted.
    notation: Option<Notation>,
}

impl UgiBot {
    pub(crate) fn start(
        command: Command,
        options: &Options,
        settings: EngineSettings,
        mut clock: Clock,
        conditions: Conditions,
    ) -> io::Result<Self> {
        let mut process = Process::spawn(command, ALLOWANCE)?;
        process.log.clone_from(&conditions.log);
        // The engine starts during the greeting, which is off the clock.
        clock.end_grace();
        Ok(Self { settings, process, clock, options: options.clone(), conditions, notation: None })
    }

    /// Reads until `wanted` takes a reply, which `name` describes. `stop` is passed on to the engine.
    fn expect<T>(
        &mut self,
        name: &str,
        mut deadline: Instant,
        stop: &Stop,
        mut wanted: impl FnMut(Reply) -> Option<T>,
    ) -> Result<T, Forfeit> {
        let mut stop = stop.clone();
        loop {
            match self.process.receive(deadline, &stop)?.map(|line| wanted(Reply::parse(&line))) {
                Some(Some(found)) => return Ok(found),
                Some(None) => {}
                None if std::mem::take(&mut stop).is_raised() => {
                    self.process.send("stop")?;
                    deadline = deadline.min(self.process.now() + STOP_GRACE);
                }
                None => return Err(self.process.fail(format!("it gave no {name}"))),
            }
        }
    }

    /// Sends `command` and waits until the engine has dealt with it.
    fn settle(&mut self, command: &str, stop: &Stop) -> Result<(), Forfeit> {
        self.process.send(command)?;
        self.await_ready(stop)
    }

    fn await_ready(&mut self, stop: &Stop) -> Result<(), Forfeit> {
        self.process.send("isready")?;
        let ready = |reply| (reply == Reply::ReadyOk).then_some(());
        self.expect("'readyok' in time", self.process.now() + self.conditions.patience(), stop, ready)
    }

    fn search(
        &mut self,
        time_ms: u128,
        deadline: Instant,
        had: &str,
        stop: &Stop,
    ) -> Result<String, Forfeit> {
        self.process.send(format!("go movetime {}", time_ms.max(1)))?;
        let best = |reply| if let Reply::BestMove(column) = reply { Some(column) } else { None };
        self.expect(&format!("'bestmove' in time ({had})"), deadline, stop, best)
    }

    fn greet(&mut self, stop: &Stop) -> Result<Notation, Forfeit> {
        let mut offered = Vec::new();
        self.process.send("ugi")?;
        self.expect(
            "'ugiok' in time; is it a UGI engine?",
            self.process.now() + self.conditions.patience(),
            stop,
            |reply| {
                if let Reply::Option(name) = &reply {
                    offered.push(name.clone());
                }
                (reply == Reply::UgiOk).then_some(())
            },
        )?;
        self.set_own_options(&offered)?;
        self.set_board(&offered)?;
        let takes_digits = offered.iter().any(|name| name.eq_ignore_ascii_case(NOTATION_OPTION));
        if takes_digits {
            self.process.send(format!("setoption name {NOTATION_OPTION} value digits"))?;
        }
        self.await_ready(stop)?;
        let notation = if takes_digits { Notation::Digits } else { self.discover_notation(stop)? };
        self.settle("uginewgame", stop)?;
        Ok(notation)
    }

    fn set_own_options(&mut self, offered: &[String]) -> Result<(), Forfeit> {
        for (name, value) in &self.settings.options {
            if !offered.contains(&name.to_lowercase()) {
                let known = if offered.is_empty() {
                    "it offers none".to_owned()
                } else {
                    suggest(name, offered.iter().map(String::as_str))
                };
                return Err(self.process.fail(format!(
                    "it has no option '{}'; {}",
                    excerpt(name),
                    printable(&known)
                )));
            }
            self.process.send(format!("setoption name {name} value {value}"))?;
        }
        Ok(())
    }

    fn set_board(&mut self, offered: &[String]) -> Result<(), Forfeit> {
        for spec in Four::OPTIONS {
            let (key, value) = (spec.key, self.options.get(spec.key).unwrap_or_default().to_owned());
            if offered.iter().any(|name| name == key) {
                self.process.send(format!("setoption name {} value {value}", option_name(spec)))?;
            } else if self.options.value(spec) != Options::default().value(spec) {
                return Err(self.process.fail(format!("it has no option to play with {key}={value}")));
            }
        }
        Ok(())
    }

    /// UGI leaves the notation open, so the engine is asked for a first move to see how it writes one.
    fn discover_notation(&mut self, stop: &Stop) -> Result<Notation, Forfeit> {
        self.settle("uginewgame", stop)?;
        self.settle("position startpos", stop)?;
        let sample =
            self.search(1, self.process.now() + self.conditions.patience(), "its time to start", stop)?;
        Ok(Notation::of(&sample).unwrap_or(Notation::Digits))
    }
}

fn position(view: &dyn AnyView, notation: Notation) -> String {
    let column = |number: &str| Column::from_index(number.parse::<usize>().ok()?.checked_sub(1)?);
    let columns = view.history().events().filter_map(|event| column(event.text));
    match columns.map(|column| notation.write(column)).collect::<Vec<_>>().as_slice() {
        [] => "position startpos".to_owned(),
        moves => format!("position startpos moves {}", moves.join(" ")),
    }
}

impl AnyBot for UgiBot {
    fn prepare(&mut self, thinking: &Thinking) -> Result<(), Forfeit> {
        if self.notation.is_none() {
            self.notation = Some(self.greet(&thinking.stop)?);
        }
        Ok(())
    }

    fn choose(&mut self, view: &dyn AnyView, thinking: &mut Thinking) -> Result<String, Forfeit> {
        let time_ms = self.clock.start(view, thinking);
        self.settle(&position(view, self.notation.unwrap_or(Notation::Digits)), &thinking.stop)?;
        self.search(time_ms, self.clock.deadline(self.process.now()), &self.clock.allowance(), &thinking.stop)
    }

    fn finish(&mut self, _view: &dyn AnyView) {
        let _ = self.process.send("quit");
        let is_unasked = self.notation.is_none() && self.conditions.departures.is_some();
        let fault = self.process.dismiss(if is_unasked { self.conditions.patience() } else { EXIT_GRACE });
        self.conditions.report(Departure { fault, ..Departure::default() });
    }
}
