//! What one visitor is shown of a sitting. Everything about the game comes from a seat's view.

use std::time::Duration;

use parlour_core::{History, Options, Seat};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::clock::Reading;
use super::takeback::{Manner, Offer};
use super::{Settings, Sitting, Status};
use crate::identity::Visitor;

/// What the room knows and the sitting does not.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) id: &'a str,
    pub(crate) seq: u32,
    /// How many events the visitor already has.
    pub(crate) events_from: usize,
    pub(crate) since_change: Duration,
    pub(crate) remark: Option<&'a str>,
}

#[derive(Serialize)]
pub(crate) struct State<'a> {
    seq: u32,
    id: &'a str,
    link: String,
    game: &'a str,
    options: &'a Options,
    status: Status,
    settings: Settings,
    paused: bool,
    seats: Vec<Occupant<'a>>,
    you: You,
    view: Box<RawValue>,
    events_from: usize,
    events: Events,
    clocks: Option<Reading>,
    offer: Option<&'a Offer>,
    rematch: Option<&'a str>,
    remark: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Occupant<'a> {
    Person { name: &'a str },
    Computer { name: &'a str, opponent: &'a str },
    Open { name: &'a str },
}

#[derive(Serialize)]
struct You {
    seats: Vec<Seat>,
    host: bool,
    takeback: Option<Manner>,
}

/// A spectator's history, and how much of it to skip.
struct Events(History, usize);

#[derive(Serialize)]
struct Event<'a> {
    text: &'a str,
    owner: Option<Seat>,
    chance: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<&'a [i32]>,
}

impl Serialize for Events {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let events = self.0.since(self.1);
        serializer.collect_seq(events.map(|event| Event {
            text: event.text,
            owner: event.owner,
            chance: event.chance,
            scores: event.scores,
        }))
    }
}

impl Sitting {
    pub(crate) fn state<'a>(&'a self, visitor: &Visitor, moment: Moment<'a>) -> State<'a> {
        let Moment { id, seq, events_from, since_change, remark } = moment;
        let Self { table, terms, .. } = self;
        State {
            seq,
            id,
            link: visitor.link(id),
            game: table.game_name(),
            options: table.options(),
            status: self.status(),
            settings: terms.settings,
            paused: terms.paused,
            seats: self.seats().map(|seat| self.occupant(seat)).collect(),
            you: You {
                seats: terms.seats_of(visitor),
                host: visitor.is(&terms.host),
                takeback: self.plan_takeback(visitor).ok().map(|(manner, _)| manner),
            },
            view: table.view(self.viewpoint(visitor, &**table)).to_json(),
            events_from,
            events: Events(table.view(None).history().clone(), events_from),
            clocks: self.read_clocks(since_change),
            offer: terms.offer.as_ref(),
            rematch: terms.rematch.as_deref(),
            remark,
        }
    }

    fn occupant(&self, seat: Seat) -> Occupant<'_> {
        let name = &self.players[seat.index()].name;
        match self.opponent(seat) {
            Some(opponent) => Occupant::Computer { name, opponent },
            None if self.is_open(seat) => Occupant::Open { name },
            None => Occupant::Person { name },
        }
    }
}
