//! Taking a game elsewhere, such as from the static site to a server, and meeting its earlier copies there.

use parlour_core::{Record, Seat};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::clock::{Clock, Millis};
use crate::glance::Status;
use crate::person::{Holder, Person};
use crate::refusal::{Refusal, invalid};
use crate::sitting::Sitting;
use crate::solo_result::DatedResult;
use crate::terms::{Origin, Settings, Terms};

/// The terms that go with a record. They name nobody. This is a stored format: add only fields with defaults.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PortableTerms {
    settings: Settings,
    helped: bool,
    /// Whether the result is this game's own. In version 1, a finished game's travelled only apart from it.
    counts: bool,
    called_off: bool,
    /// By seat, if there are clocks.
    left_ms: Vec<Millis>,
    #[serde(default)]
    origin: Origin,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    by_link: Vec<Seat>,
}

/// A game on its way out of one store or into another.
#[expect(missing_docs, reason = "their names say it")]
pub struct GameCopy {
    pub sitting: Sitting,
    pub started_ms: Millis,
    pub updated_ms: Millis,
    /// What it adds to its player's record.
    pub result: Option<DatedResult>,
}

impl GameCopy {
    /// How many of a person's games with one id, the latest, a copy is compared with.
    pub const MOST_TWINS: usize = 100;

    /// A game of which no earlier times are known.
    pub fn new(sitting: Sitting, now: Millis) -> Self {
        Self { sitting, started_ms: now, updated_ms: now, result: None }
    }

    /// Makes a `result` that travelled apart the game's own, if it has none and ended just so.
    pub fn claim(&mut self, result: &DatedResult) {
        if self.result.is_none() && self.sitting.solo_outcome().as_ref() == Some(&result.outcome) {
            (self.sitting.terms.practice, self.result) = (false, Some(result.clone()));
        }
    }
}

/// Where a copy belongs among its twins: the games with its [id](Record::id).
pub enum Placement {
    /// It is new, or a fork.
    Beside,
    /// The twin at this place has all of it.
    Within(usize),
    /// It has gone further than the twin at this place, which becomes this sitting.
    InPlaceOf(usize, Box<Sitting>),
}

/// What an import did with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "there is one for each placement")]
pub enum ImportEffect {
    Added,
    Known,
    Continued,
}

/// A record's id. One that has none is known by all that it holds.
pub fn record_id(record: &Record) -> String {
    record.id.clone().unwrap_or_else(|| hex::encode(&Sha256::digest(record.to_json())[..10]))
}

impl Sitting {
    /// All of the game, if it is `person`'s to take: that is, unless it still runs with somebody else.
    pub fn to_portable(&self, person: &Person, now: Millis) -> Option<(Record, PortableTerms)> {
        let (terms, is_over) = (&self.terms, self.status() == Status::Over);
        let mut record = self.record();
        record.seed = record.seed.filter(|_| is_over);
        let terms = PortableTerms {
            settings: terms.settings,
            helped: terms.helped,
            counts: !terms.practice,
            called_off: terms.called_off,
            left_ms: terms.clocks.iter().map(|clock| clock.left(now)).collect(),
            origin: terms.origin,
            by_link: self.seats_by_link(),
        };
        self.is_open_to(person).then_some((record, terms))
    }

    fn is_open_to(&self, person: &Person) -> bool {
        self.status() == Status::Over || self.is_private_to(person)
    }

    /// A game from elsewhere, at `host`'s screen. Its clocks stand until the next action.
    pub fn from_portable(
        record: Record,
        portable: &PortableTerms,
        host: &Holder,
        now: Millis,
    ) -> Result<Self, Refusal> {
        let id = record.id.clone();
        let Self { table, players, .. } = Self::of_record(record, host, now)?;
        let mut terms = Terms::at_one_screen(table.game_name(), &players, host, portable.settings);
        let left = Seat::all(players.len()).zip(&players).filter(|(_, player)| player.left.is_some());
        // Only a lone player's leaving goes with them. Any other seat that was left stays a computer's.
        if players.iter().all(|player| player.opponent.is_some()) && left.clone().count() == 1 {
            terms.leavers = left.map(|(seat, _)| (seat, host.clone())).collect();
        }
        let mut sitting = Self::begin(table.boxed_clone(), players, terms, now)?.copy_of(id);
        let terms = &mut sitting.terms;
        (terms.helped, terms.called_off, terms.first_ply) = (portable.helped, portable.called_off, 0);
        (terms.practice, terms.origin) = (!portable.counts, portable.origin);
        if portable.left_ms.len() != terms.clocks.len() {
            return Err(invalid("its clocks and its seats differ in number"));
        }
        let clocks = portable.left_ms.iter().zip(Seat::all(table.seats()));
        terms.clocks = clocks
            .map(|(&left_ms, seat)| Clock::showing(left_ms, table.last_decision(seat).is_some()))
            .collect();
        sitting.seat_by_link(&portable.by_link).map(|()| sitting)
    }

    /// Where this copy, which `person` brings, belongs among the `twins` on their list.
    pub fn placement(&self, person: &Person, twins: &[&Self]) -> Placement {
        // Whether a guess matches a game that runs with others would tell their tiles.
        let mut twins = twins.iter().enumerate().filter(|(_, twin)| twin.is_open_to(person));
        if let Some((place, _)) = twins.clone().find(|(_, twin)| twin.holds_all_of(self)) {
            return Placement::Within(place);
        }
        match twins.find(|(_, twin)| twin.status() != Status::Over && self.holds_all_of(twin)) {
            Some((place, twin)) => Placement::InPlaceOf(place, Box::new(self.clone().succeeding(twin))),
            None => Placement::Beside,
        }
    }

    /// Whether all that was decided in `other` has happened here too. What chance did after that is no fork.
    pub fn holds_all_of(&self, other: &Self) -> bool {
        let [(own, own_length), (its, length)] = [self, other].map(|sitting| {
            let (table, seats) = (&sitting.table, sitting.seats());
            let decided = seats.filter_map(|seat| table.last_decision(seat)).max();
            (table.record(), decided.map_or(0, |place| place + 1))
        });
        let ending = |record: &Record| record.concession.as_ref().map(|ending| (ending.seat, ending.cause));
        (&own.game, &own.options, &own.position, own.real_table)
            == (&its.game, &its.options, &its.position, its.real_table)
            && own.actions.starts_with(&its.actions[..length])
            && (ending(&its).is_none() || (ending(&own), own_length) == (ending(&its), length))
    }

    /// The game goes on at the table of its older `twin`, for whoever sat there.
    fn succeeding(mut self, twin: &Self) -> Self {
        let (terms, old) = (&mut self.terms, &twin.terms);
        for (holder, before) in
            terms.holders.iter_mut().zip(&old.holders).filter(|(holder, _)| holder.is_some())
        {
            *holder = Some(before.as_ref().unwrap_or(&old.host).clone());
        }
        terms.leavers.iter_mut().for_each(|(_, holder)| holder.clone_from(&old.host));
        terms.host.clone_from(&old.host);
        terms.settings = Settings { clock: terms.settings.clock, ..old.settings };
        (terms.series, terms.turned) = (old.series.clone(), old.turned);
        terms.helped |= old.helped;
        // A bare record does not say what help there was, and may have been edited.
        if terms.origin == Origin::Position
            && old.origin != Origin::Position
            && twin.record().lone_person().is_some()
        {
            (terms.helped, terms.origin) = (true, Origin::SecondTry);
        }
        self
    }
}
