//! A game that is about to begin: its table, who sits there, and on what terms.

use std::time::Duration;

use parlour_catalog::{AnyGame, AnyTable, OpponentSpec};
use parlour_core::{Options, Participant, Position, RealTable, Record, Seat, text};
use parlour_sitting::{Engines, PLAYERS_OPTION, Settings, TimeControl, USUAL_OPPONENT};

use crate::Error;
use crate::words::{capitalised, counted, default_name};

pub(crate) const PERSON: &str = "human";

pub(crate) fn working_folder() -> Option<String> {
    std::env::current_dir().ok().map(|folder| folder.to_string_lossy().into_owned())
}

/// A new game, for [`Terminal::play`](crate::Terminal::play).
#[derive(Clone)]
pub struct Setup {
    pub(crate) table: Box<dyn AnyTable>,
    pub(crate) players: Vec<Participant>,
    pub(crate) settings: Settings,
    pub(crate) engines: Engines,
}

impl Setup {
    /// Seats `game`. Each of `seats` is `human`, `human:NAME`, an opponent, `bot:COMMAND` or `ugi:COMMAND`.
    ///
    /// If seats are left over, a person takes the first unless one is named, and `medium` takes the rest.
    /// The commands will be run, so they must come from the user.
    pub fn new(game: &dyn AnyGame, options: &Options, seats: &[String], seed: u64) -> Result<Self, Error> {
        let mut table = game.table(options, seed)?;
        let can_grow = table.options().get(PLAYERS_OPTION).is_some() && options.get(PLAYERS_OPTION).is_none();
        if can_grow && seats.len() > table.seats() {
            table = game.table(&options.clone().with(PLAYERS_OPTION, seats.len()), seed)?;
        }
        let room = table.seats();
        if seats.len() > room {
            let (room, named) = (counted(room, "seat"), seats.len());
            return Err(Error::Seat(format!("this game of {} has {room}, not {named}", game.title())));
        }
        let mut seats: Vec<_> = seats.iter().map(|seat| seat.trim()).collect();
        if seats.len() < room && !seats.iter().any(|seat| person(seat).is_some()) {
            seats.insert(0, PERSON);
        }
        seats.resize(room, USUAL_OPPONENT);
        let players = Seat::all(room).zip(&seats).map(|(seat, text)| participant(game, seat, text));
        let players = told_apart(players.collect::<Result<_, _>>()?);
        let mut engines = Engines::default();
        engines.programs =
            players.iter().filter_map(OpponentSpec::of).filter(|seat| seat.program().is_some()).collect();
        engines.folder = working_folder().filter(|_| !engines.programs.is_empty());
        Ok(Self { table, players, settings: Settings::default(), engines })
    }

    /// Where a record ends. If it names nobody, a person is to move and computers have the other seats.
    pub(crate) fn of_record(record: &Record) -> Result<Self, Error> {
        let (mut table, mut players) = (parlour_catalog::replay(record)?, record.players.clone());
        table.settle();
        if players.is_empty() {
            let (game, mover) =
                (parlour_catalog::game(&record.game)?, table.to_move().seat().unwrap_or(Seat::FIRST));
            let sitter = |seat| participant(game, seat, if seat == mover { PERSON } else { USUAL_OPPONENT });
            players = Seat::all(table.seats()).map(sitter).collect::<Result<_, _>>()?;
        }
        Ok(Self { table, players, settings: Settings::default(), engines: Engines::default() })
    }

    /// Begins from `position`, whose [options](Position::options) the table must have.
    pub fn at(mut self, position: &Position) -> Result<Self, Error> {
        let game = parlour_catalog::game(self.table.game_name())?;
        self.table = game.set_up(self.table.options(), position, self.table.seed())?;
        // Any moves that lead there were nobody's choice.
        self.players.iter_mut().for_each(|player| player.joined_at = self.table.open_history().len());
        Ok(self)
    }

    /// Only keeps the score of a game that these people play with real pieces, the first of them first.
    pub fn keeping_score(
        game: &dyn AnyGame,
        options: &Options,
        names: &[String],
        own_seat: Option<Seat>,
    ) -> Result<Self, Error> {
        let mut seats: Vec<_> = names.iter().map(|name| format!("{PERSON}:{name}")).collect();
        seats.resize(seats.len().max(game.table(options, 0)?.seats()), PERSON.to_owned());
        let mut setup = Self::new(game, options, &seats, 0)?;
        setup.table.make_real(RealTable::new(own_seat)).map_err(|error| Error::Seat(error.to_string()))?;
        Ok(setup)
    }

    /// Begins after these actions, chance included.
    pub fn starting_from(mut self, actions: &str) -> Result<Self, Error> {
        self.table.apply_all(actions)?;
        Ok(self)
    }

    /// Caps a computer's thinking for one turn, in place of its node budget.
    #[must_use]
    pub fn with_movetime(mut self, movetime: Option<Duration>) -> Self {
        self.engines.movetime = movetime;
        self
    }

    /// Whether moves may be retracted. They may by default.
    #[must_use]
    pub fn with_retract(mut self, allowed: bool) -> Self {
        self.settings.takebacks = allowed;
        self
    }

    /// Whether hints are given. They are by default.
    #[must_use]
    pub fn with_hints(mut self, allowed: bool) -> Self {
        self.settings.hints = allowed;
        self
    }

    /// The time that each person has. By default there are no clocks.
    #[must_use]
    pub fn with_clock(mut self, clock: Option<TimeControl>) -> Self {
        self.settings.clock = clock;
        self
    }
}

/// The name, perhaps empty, of the person that `seat` stands for, if it stands for one.
pub(crate) fn person(seat: &str) -> Option<&str> {
    let (kind, name) = seat.split_once(':').unwrap_or((seat, ""));
    kind.trim().eq_ignore_ascii_case(PERSON).then_some(name.trim())
}

fn participant(game: &dyn AnyGame, seat: Seat, text: &str) -> Result<Participant, Error> {
    let refused = |reason: &dyn std::fmt::Display| Error::Seat(format!("seat {seat}: {reason}"));
    match person(text) {
        Some("") => Ok(Participant::person(default_name(seat))),
        Some(name) => text::name(name).map(Participant::person).map_err(|error| refused(&error)),
        None if OpponentSpec::parse(text).program().is_some() => {
            Ok(Participant::computer(program_name(text), text))
        }
        None => match game.opponent(text) {
            Ok(_) => Ok(Participant::computer(capitalised(&text.to_lowercase()), text.to_lowercase())),
            Err(unknown) => Err(refused(&format_args!("{unknown} (a person is '{PERSON}:NAME')"))),
        },
    }
}

/// The file that a command names: `greedy.py` for `bot:python3 bots/greedy.py --fast`.
fn program_name(seat: &str) -> String {
    let words = || seat.split_once(':').map_or(seat, |(_, command)| command).split_whitespace();
    let word = words().take(2).filter(|word| word.contains('.')).last().or_else(|| words().next());
    let file = word.and_then(|word| word.trim_matches(['"', '\'']).rsplit(['/', '\\']).next());
    file.and_then(|file| text::name(file).ok()).unwrap_or_else(|| "Program".to_owned())
}

/// Numbers the computers that would share a name.
fn told_apart(mut players: Vec<Participant>) -> Vec<Participant> {
    let names: Vec<_> = players.iter().map(|player| player.name.clone()).collect();
    for (player, number) in players.iter_mut().zip(1..) {
        if player.opponent.is_some() && names.iter().filter(|name| **name == player.name).count() > 1 {
            player.name = text::name(&format!("{} {number}", player.name)).unwrap_or(player.name.clone());
        }
    }
    players
}
