//! Parlour as an engine. One thread reads commands, so that they are answered while another searches.

use std::io::{self, BufRead, ErrorKind, Write};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use parlour_core::text::{Lines, excerpt};
use parlour_core::{Game, OptionValues, Options, Seat, Stop, Table};
use parlour_four::Four;

use super::command::{Command, Limits, Query};
use super::notation::{NOTATION_OPTION, Notation, option_name};
use super::search::Search;

/// Speaks UGI as a Four-in-a-Row engine, on the board of `options`, until `quit` or the end of `input`.
pub fn serve_ugi(options: &Options, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let table = Table::new(options, 0).map_err(|error| io::Error::new(ErrorKind::InvalidInput, error))?;
    let voice = Voice(Mutex::new(Ok(output)));
    thread::scope(|scope| {
        let (options, table) = (table.options().clone(), Ok(table));
        Engine {
            options,
            table,
            chosen_notation: None,
            heard_notation: Notation::Digits,
            running: None,
            voice: &voice,
            scope,
        }
        .serve(input)
    })?;
    voice.0.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
}

/// The output that both threads write whole lines to, or the error that ended it.
struct Voice<W>(Mutex<io::Result<W>>);

impl<W: Write> Voice<W> {
    /// Says whether anybody is still listening.
    fn say(&self, line: &str) -> bool {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(stream) = &mut *output
            && let Err(error) = writeln!(stream, "{line}").and_then(|()| stream.flush())
        {
            *output = Err(error);
        }
        output.is_ok()
    }

    fn is_heard(&self) -> bool {
        self.0.lock().is_ok_and(|output| output.is_ok())
    }
}

struct Running<'scope> {
    thread: ScopedJoinHandle<'scope, ()>,
    stop: Stop,
    is_endless: bool,
}

struct Engine<'scope, 'env, W> {
    options: Options,
    /// The position, or why there is none: searching an older one would give a move that is wrong unnoticed.
    table: Result<Table<Four>, String>,
    chosen_notation: Option<Notation>,
    /// The notation of the last moves that were sent.
    heard_notation: Notation,
    running: Option<Running<'scope>>,
    voice: &'env Voice<W>,
    scope: &'scope Scope<'scope, 'env>,
}

impl<W: Write + Send> Engine<'_, '_, W> {
    fn serve(mut self, input: impl BufRead) -> io::Result<()> {
        let mut ended = Ok(());
        for line in Lines::new(input) {
            let command = match line {
                Ok(line) => Command::parse(&line),
                Err(error) if error.kind() == ErrorKind::InvalidData => Err(error.to_string()),
                Err(error) => {
                    ended = Err(error);
                    break;
                }
            };
            let is_quit = command == Ok(Some(Command::Quit));
            if let Err(error) =
                command.and_then(|command| command.map_or(Ok(()), |command| self.obey(command)))
            {
                self.voice.say(&format!("info string error: {error}"));
            }
            if is_quit || !self.voice.is_heard() {
                break;
            }
        }
        self.finish_search();
        ended
    }

    fn obey(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Ugi => self.introduce(),
            Command::IsReady => _ = self.voice.say("readyok"),
            Command::NewGame => self.table = self.table_after(""),
            Command::SetOption { name, value } => self.set_option(&name, &value)?,
            Command::Position(moves) => {
                self.table = self.table_after(&moves);
                // A board's letters are tokens, not columns.
                let columns = moves.split_once("moves").map(|(_, columns)| columns);
                let columns =
                    columns.or(Some(&moves).filter(|moves| !moves.contains('/')).map(String::as_str));
                self.heard_notation = columns.and_then(Notation::of).unwrap_or(self.heard_notation);
                self.table.as_ref()?;
            }
            Command::Go(limits) => {
                self.finish_search();
                self.go(limits).inspect_err(|_| _ = self.voice.say("bestmove none"))?;
            }
            Command::Query(query) => {
                self.voice.say(&format!("response {}", answer(self.table.as_ref().ok(), query)));
                if query == Query::Unknown {
                    return Err("the queries are p1turn, gameover and result".to_owned());
                }
            }
            Command::Stop | Command::Quit => {
                self.running.iter().for_each(|running| running.stop.raise());
                self.finish_search();
            }
        }
        Ok(())
    }

    fn introduce(&self) {
        self.voice.say(concat!(
            "id name Parlour ",
            env!("CARGO_PKG_VERSION"),
            "\nid author the Parlour project"
        ));
        self.voice
            .say(&format!("option name {NOTATION_OPTION} type combo default digits var digits var letters"));
        for spec in Four::OPTIONS {
            if let (OptionValues::Number { min, max, .. }, Some(now)) =
                (spec.values, self.options.get(spec.key))
            {
                self.voice.say(&format!(
                    "option name {} type spin default {now} min {min} max {max}",
                    option_name(spec)
                ));
            }
        }
        self.voice.say("ugiok");
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name.eq_ignore_ascii_case(NOTATION_OPTION) {
            self.chosen_notation = match value {
                "digits" => Some(Notation::Digits),
                "letters" => Some(Notation::Letters),
                _ => {
                    return Err(format!(
                        "{NOTATION_OPTION} must be digits or letters, not '{}'",
                        excerpt(value)
                    ));
                }
            };
        } else {
            // The sizes come one at a time, so they need not fit together until a position is set.
            let options = self.options.clone().with(name, value).complete(Four::OPTIONS);
            self.options = options.map_err(|error| error.to_string())?;
            self.table = self.table_after("");
        }
        Ok(())
    }

    fn table_after(&self, moves: &str) -> Result<Table<Four>, String> {
        let mut table = Table::new(&self.options, 0).map_err(|error| error.to_string())?;
        table.apply_all(moves).map_err(|error| error.to_string())?;
        Ok(table)
    }

    fn go(&mut self, limits: Limits) -> Result<(), String> {
        let table = self.table.as_ref()?;
        let mover = table.to_move().seat().ok_or("the game is over")?;
        let (stop, voice) = (Stop::default(), self.voice);
        let search = Search {
            scene: table.state().scene(None),
            mover,
            limits,
            notation: self.chosen_notation.unwrap_or(self.heard_notation),
            stop: stop.clone(),
        };
        let thread = self.scope.spawn(move || {
            search.run(|line| {
                if !voice.say(line) {
                    search.stop.raise();
                }
            });
        });
        self.running = Some(Running { thread, stop, is_endless: limits.are_none(mover) });
        Ok(())
    }

    /// Lets a search with a limit run out, so that a script can be piped in, and stops one with none.
    fn finish_search(&mut self) {
        if let Some(Running { thread, stop, is_endless }) = self.running.take() {
            if is_endless {
                stop.raise();
            }
            let _ = thread.join();
        }
    }
}

/// A position that was refused counts as a game that is over with no result, so that a runner goes on to the next.
fn answer(table: Option<&Table<Four>>, query: Query) -> String {
    match (query, table.and_then(Table::winners)) {
        (Query::FirstPlayersTurn, _) => {
            table.is_none_or(|table| table.open_history().len().is_multiple_of(2)).to_string()
        }
        (Query::GameOver, winners) => (table.is_none() || winners.is_some()).to_string(),
        (Query::Result, None) | (Query::Unknown, _) => "none".to_owned(),
        (Query::Result, Some(winners)) => {
            winners.sole().map_or("draw".to_owned(), |seat: Seat| format!("p{seat}win"))
        }
    }
}
