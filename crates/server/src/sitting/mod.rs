//! A game with who sits where, and the manners of the table. Nothing here waits or touches a socket.

mod clock;
mod commands;
mod disclosure;
mod setup;
mod state;
mod stored;
mod takeback;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use parlour_catalog::AnyTable;
use parlour_core::{Participant, Seat};
use serde::{Deserialize, Serialize};

pub(crate) use setup::{NewTable, PLAYERS_OPTION, check_length};
pub(crate) use state::{Moment, State};
pub(crate) use stored::{Listed, TERMINAL_PREFIX};

use crate::identity::{Holder, Visitor};

/// How many of a key's latest commands are recognised if they come again.
const RECEIPTS: usize = 8;

#[derive(Clone)]
pub(crate) struct Sitting {
    pub(crate) table: Arc<dyn AnyTable>,
    pub(crate) players: Vec<Participant>,
    pub(crate) terms: Terms,
}

/// All that is stored beside the game. This is a stored format: add only fields with defaults.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Terms {
    host: Holder,
    /// By seat; `None` for a computer or an open seat.
    holders: Vec<Option<Holder>>,
    pub(crate) settings: Settings,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) paused: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clocks: Vec<clock::Clock>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offer: Option<takeback::Offer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rematch: Option<String>,
    #[serde(default)]
    receipts: BTreeMap<Holder, VecDeque<String>>,
}

/// Stored, and also sent to everybody at the table.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Settings {
    takebacks: bool,
    pub(crate) hints: bool,
    clock: Option<clock::TimeControl>,
    pub(crate) pace_ms: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { takebacks: true, hints: true, clock: None, pace_ms: 700 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Waiting,
    Playing,
    Over,
}

impl Terms {
    fn new(host: Holder, holders: Vec<Option<Holder>>, settings: Settings) -> Self {
        let clocks = settings.clock.map_or_else(Vec::new, |control| vec![control.start(); holders.len()]);
        let receipts = BTreeMap::new();
        Self { host, holders, settings, paused: false, clocks, offer: None, rematch: None, receipts }
    }

    fn holder(&self, seat: Seat) -> Option<&Holder> {
        self.holders.get(seat.index())?.as_ref()
    }

    pub(crate) fn holds(&self, visitor: &Visitor, seat: Seat) -> bool {
        self.holder(seat).is_some_and(|holder| visitor.is(holder))
    }

    pub(crate) fn seats_of(&self, visitor: &Visitor) -> Vec<Seat> {
        Seat::all(self.holders.len()).filter(|&seat| self.holds(visitor, seat)).collect()
    }

    pub(crate) fn is_member(&self, visitor: &Visitor) -> bool {
        self.members().any(|member| visitor.is(member))
    }

    fn members(&self) -> impl Iterator<Item = &Holder> {
        self.holders.iter().flatten().chain([&self.host])
    }

    pub(crate) fn has_receipt(&self, key: &Holder, receipt: &String) -> bool {
        self.receipts.get(key).is_some_and(|receipts| receipts.contains(receipt))
    }

    pub(crate) fn keep_receipt(&mut self, key: &Holder, receipt: String) {
        let receipts = self.receipts.entry(key.clone()).or_default();
        receipts.push_front(receipt);
        receipts.truncate(RECEIPTS);
    }
}

impl Sitting {
    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.players.len())
    }

    /// The built-in opponent that plays `seat`.
    pub(crate) fn opponent(&self, seat: Seat) -> Option<&str> {
        self.players.get(seat.index())?.opponent.as_deref().filter(|_| self.terms.holder(seat).is_none())
    }

    /// The seats of people, open ones included.
    fn people(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| self.opponent(seat).is_none())
    }

    fn is_open(&self, seat: Seat) -> bool {
        self.people().any(|other| other == seat) && self.terms.holder(seat).is_none()
    }

    fn is_between_people(&self) -> bool {
        self.people().count() > 1
    }

    /// Whether one person could consult the coach out of another's sight.
    pub(crate) fn is_between_screens(&self) -> bool {
        let mut holders = self.people().map(|seat| self.terms.holder(seat));
        let first = holders.next().flatten();
        holders.any(|holder| holder.is_none() || holder != first)
    }

    /// Whether this is the visitor's table, with nobody else to ask.
    fn is_private_to(&self, visitor: &Visitor) -> bool {
        self.terms.is_member(visitor) && self.people().all(|seat| self.terms.holds(visitor, seat))
    }

    pub(crate) fn status(&self) -> Status {
        if self.table.winners().is_some() {
            Status::Over
        } else if self.seats().any(|seat| self.is_open(seat)) {
            Status::Waiting
        } else {
            Status::Playing
        }
    }

    /// Changes a copy of the table, and keeps it if all went well. A new position ends any offer.
    fn change_table<E>(&mut self, change: impl FnOnce(&mut dyn AnyTable) -> Result<(), E>) -> Result<(), E> {
        let mut table = self.table.boxed_clone();
        change(&mut *table)?;
        (self.table, self.terms.offer) = (table.into(), None);
        Ok(())
    }
}
