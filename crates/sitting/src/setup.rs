//! A new sitting, from a request or from a game that began elsewhere.

use parlour_catalog::{AnyGame, AnyTable, OpponentSpec};
use parlour_core::{Options, Participant, Position, RealTable, Record, Seat, text};
use serde::Deserialize;

use crate::clock::{Millis, TimeControl};
use crate::person::{Holder, Person};
use crate::play::checked_pace;
use crate::refusal::{Refusal, invalid, require};
use crate::sitting::Sitting;
use crate::terms::{Engines, Origin, Settings, Terms};

/// The option, in games that have it, that says how many seats there are.
pub const PLAYERS_OPTION: &str = "players";
/// The level that plays where none is named, and in a seat that somebody has left.
pub const USUAL_OPPONENT: &str = "medium";

/// A request for a table.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[non_exhaustive]
pub struct NewTable {
    /// The game's name in the catalog.
    pub game: String,
    /// The game's options. The number of players follows from the seats.
    #[serde(default)]
    pub options: Options,
    /// Who sits where.
    pub seats: Vec<NewSeat>,
    /// Whether a finished turn may be taken back; by default it may.
    pub takebacks: Option<bool>,
    /// Whether seats may ask for hints; by default only if nobody is invited.
    pub hints: Option<bool>,
    /// The time that each person has.
    pub clock: Option<TimeControl>,
    /// The least time before each action of a computer.
    pub pace_ms: Option<Millis>,
    /// A position to start from.
    pub position: Option<Position>,
    /// If the game is played with real pieces, and the table only keeps its score.
    pub real_table: Option<RealTable>,
    /// Actions to start from, as people write them.
    pub from: Option<String>,
    /// What chance is drawn from. It is refused if somebody is invited.
    pub seed: Option<u64>,
}

/// Who is to sit in a seat of a new table.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each kind explains its fields")]
pub enum NewSeat {
    /// Somebody at the host's screen.
    Here {
        #[cfg_attr(feature = "ts", ts(optional))]
        name: Option<String>,
    },
    /// Whoever comes by the link.
    Invited,
    /// Somebody whom the host has played, by their id in the host's list. See [`Sitting::challenge`].
    Challenged { person: String },
    /// A friend with no server in between, to whom the host sends the game after each turn.
    Link {
        #[cfg_attr(feature = "ts", ts(optional))]
        name: Option<String>,
    },
    /// A built-in opponent.
    Computer { opponent: OpponentSpec },
}

impl NewTable {
    /// A table of `game` on the usual terms.
    pub fn new(game: &str, seats: Vec<NewSeat>) -> Self {
        Self { game: game.to_owned(), seats, ..Self::default() }
    }

    /// Whether somebody is to play at another screen.
    pub fn invites(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat, NewSeat::Invited | NewSeat::Challenged { .. }))
    }

    /// Seats the table. `fresh_seed` serves unless the request has one, and must be unpredictable if it invites.
    pub fn begin(self, host: &Person, fresh_seed: u64, now: Millis) -> Result<Sitting, Refusal> {
        let host = host.holders().first().ok_or(Refusal::Watching)?;
        let game = parlour_catalog::game(&self.game).map_err(invalid)?;
        if self.invites() && self.seed.is_some() {
            return Err(invalid("a table with invited people cannot have a known seed"));
        }
        let table = self.starting_table(game, self.seed.unwrap_or(fresh_seed))?;
        let players =
            self.seats.iter().zip(Seat::all(table.seats())).map(|(new, seat)| new.participant(game, seat));
        let mut players: Vec<_> = players.collect::<Result<_, _>>()?;
        for index in 1..players.len() {
            players[index].name =
                distinct(&players[index].name, &players[..index].iter().collect::<Vec<_>>());
        }
        let holders = self
            .seats
            .iter()
            .map(|seat| matches!(seat, NewSeat::Here { .. } | NewSeat::Link { .. }).then(|| host.clone()));
        let mut sitting = Sitting::begin(
            table,
            players,
            Terms::new(host.clone(), holders.collect(), self.settings()),
            now,
        )?;
        let is_link = |seat: &Seat| matches!(self.seats[seat.index()], NewSeat::Link { .. });
        sitting.seat_by_link(&sitting.seats().filter(is_link).collect::<Vec<_>>()).map(|()| sitting)
    }

    fn starting_table(&self, game: &dyn AnyGame, seed: u64) -> Result<Box<dyn AnyTable>, Refusal> {
        let mut options = self.options.clone();
        if game.options().iter().any(|spec| spec.key == PLAYERS_OPTION) {
            options = options.with(PLAYERS_OPTION, self.seats.len());
        }
        let mut table = match &self.position {
            Some(position) => game.set_up(&options, position, seed).map_err(invalid)?,
            None => game.table(&options, seed).map_err(invalid)?,
        };
        if let Some(real) = self.real_table {
            require(!self.invites(), invalid("the score of a real table is kept at one screen"))?;
            table.make_real(real)?;
        }
        let script = self.from.as_deref().unwrap_or_default();
        check_length(table.split(script).len())?;
        table.apply_all(script).map_err(invalid)?;
        let (seats, named) = (table.seats(), self.seats.len());
        if table.winners().is_some() {
            Err(invalid("the game is already over in that position"))
        } else if seats != named {
            Err(invalid(format_args!("this game needs {seats} seats, not {named}")))
        } else if self.invites() && table.keeps_secrets() {
            Err(invalid("a table with invited people cannot start with known tiles"))
        } else {
            Ok(table)
        }
    }

    fn settings(&self) -> Settings {
        let usual = Settings::default();
        Settings {
            takebacks: self.takebacks.unwrap_or(usual.takebacks),
            hints: self.hints.unwrap_or(!self.invites()),
            clock: self.clock,
            pace_ms: self.pace_ms.unwrap_or(usual.pace_ms),
        }
    }
}

impl NewSeat {
    fn participant(&self, game: &dyn AnyGame, seat: Seat) -> Result<Participant, Refusal> {
        match self {
            Self::Here { name } | Self::Link { name } => named_person(name.as_deref(), seat),
            Self::Invited | Self::Challenged { .. } => Ok(unnamed(seat)),
            Self::Computer { opponent } => {
                game.built_in(opponent).map_err(invalid).and_then(|_| computer(opponent))
            }
        }
    }
}

impl Sitting {
    pub(crate) fn begin(
        table: Box<dyn AnyTable>,
        players: Vec<Participant>,
        mut terms: Terms,
        now: Millis,
    ) -> Result<Self, Refusal> {
        terms.settings.clock.map(TimeControl::check).transpose()?;
        checked_pace(terms.settings.pace_ms)?;
        let history = table.open_history();
        terms.practice =
            history.last_decision().is_some() || table.position().is_some() || table.winners().is_some();
        terms.origin = if terms.practice { Origin::Position } else { Origin::Start };
        (terms.first_ply, terms.moved_ms) = (history.len(), now);
        Self::restore(table, players, terms)
    }

    /// A game at one screen, where `host` plays every seat but those of computers. `players` may be empty.
    pub fn at_one_screen(
        table: Box<dyn AnyTable>,
        mut players: Vec<Participant>,
        host: &Holder,
        (settings, engines): (Settings, Engines),
        now: Millis,
    ) -> Result<Self, Refusal> {
        if players.is_empty() {
            players = Seat::all(table.seats()).map(unnamed).collect();
        }
        let terms = Terms::at_one_screen(table.game_name(), &players, host, settings).with_engines(engines);
        Self::begin(table, players, terms, now)
    }

    /// A record from elsewhere, at `host`'s screen. No program that it names is kept.
    pub fn of_record(record: Record, host: &Holder, now: Millis) -> Result<Self, Refusal> {
        let table = parlour_catalog::replay(&record).map_err(invalid)?;
        let sitting = Self::at_one_screen(table, record.players, host, Default::default(), now)?;
        Ok(sitting.copy_of(record.id).without_programs())
    }

    /// The same sitting as a copy of the game with this [id](Record::id), if there is one.
    #[must_use]
    pub fn copy_of(mut self, id: Option<String>) -> Self {
        self.terms.record_id = id.or(self.terms.record_id);
        self
    }

    /// The same sitting as a second try at a game, which is help in itself.
    #[must_use]
    pub fn tried_again(mut self) -> Self {
        (self.terms.helped, self.terms.origin) = (true, Origin::SecondTry);
        self.copy_of(Some(Record::fresh_id()))
    }

    /// Were it stored, a program's command line could be run by whoever resumes the game in the terminal.
    pub(crate) fn without_programs(mut self) -> Self {
        for (player, holder) in self.players.iter_mut().zip(&self.terms.holders) {
            player.opponent.take_if(|_| holder.is_some());
        }
        self
    }
}

pub(crate) fn named_person(name: Option<&str>, seat: Seat) -> Result<Participant, Refusal> {
    match name.filter(|name| !name.trim().is_empty()) {
        Some(name) => text::name(name).map(Participant::person).map_err(invalid),
        None => Ok(unnamed(seat)),
    }
}

/// `name`, with a number if one of the `others` has it already.
pub(crate) fn distinct(name: &str, others: &[&Participant]) -> String {
    let is_taken = |name: &str| others.iter().any(|other| other.name.to_lowercase() == name.to_lowercase());
    let (stem, mut name, mut number) =
        (name.chars().take(text::MAX_NAME - 2).collect::<String>(), name.to_owned(), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{stem} {number}");
    }
    name
}

pub(crate) fn unnamed(seat: Seat) -> Participant {
    Participant::person(format!("Player {seat}"))
}

/// A built-in opponent, named after its level.
pub(crate) fn computer(opponent: &OpponentSpec) -> Result<Participant, Refusal> {
    let mut name = opponent.to_string();
    name.get_mut(..1).map(str::make_ascii_uppercase);
    Ok(Participant::computer(text::name(&name).map_err(invalid)?, opponent.to_string()))
}

/// Refuses to start from more actions than a record may have.
pub fn check_length(actions: usize) -> Result<(), Refusal> {
    require(actions <= Record::MAX_ACTIONS, Refusal::TooLong)
}
