//! The sockets at one table. Telling them never waits: one that has fallen behind is dropped.

use std::collections::BTreeMap;

use axum::extract::ws::Utf8Bytes;
use futures_util::future::select_all;
use tokio::sync::mpsc;

use crate::identity::Visitor;
use crate::limits::{BACKLOG_BYTES, SOCKETS_OF_A_KIND};
use crate::message::Outgoing;
use crate::problem::{Code, Problem};
use crate::sitting::{Moment, Sitting};

pub(super) type Outbox = mpsc::Sender<Utf8Bytes>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GuestId(u64);

struct Guest {
    visitor: Visitor,
    outbox: Outbox,
    /// The last presence message that it was sent.
    presence: Utf8Bytes,
}

impl Guest {
    /// Whether the message could be queued. Those before it are reckoned to be as long.
    fn deliver(&self, text: Utf8Bytes) -> bool {
        let waiting = self.outbox.max_capacity() - self.outbox.capacity();
        waiting * text.len() <= BACKLOG_BYTES && self.outbox.try_send(text).is_ok()
    }
}

#[derive(Default)]
pub(super) struct Audience {
    guests: BTreeMap<GuestId, Guest>,
    admitted: u64,
}

impl Audience {
    pub(super) fn is_empty(&self) -> bool {
        self.guests.is_empty()
    }

    pub(super) fn visitor(&self, guest: GuestId) -> Option<&Visitor> {
        self.guests.get(&guest).map(|guest| &guest.visitor)
    }

    fn visitors(&self) -> impl Iterator<Item = &Visitor> {
        self.guests.values().map(|guest| &guest.visitor)
    }

    /// Watchers are counted apart, so that a crowd cannot keep a player out.
    pub(super) fn admit(
        &mut self,
        visitor: Visitor,
        outbox: Outbox,
        sitting: &Sitting,
    ) -> Result<GuestId, Problem> {
        let seats = sitting.terms.seats_of(&visitor);
        let alike = self.visitors().filter(|other| sitting.terms.seats_of(other) == seats).count();
        let reason = format_args!(
            "a table has room for {SOCKETS_OF_A_KIND} watchers, and as many sockets for each player"
        );
        Code::Busy.unless(alike < SOCKETS_OF_A_KIND, reason)?;
        self.admitted += 1;
        self.guests.insert(GuestId(self.admitted), Guest { visitor, outbox, presence: Utf8Bytes::default() });
        Ok(GuestId(self.admitted))
    }

    /// Waits until a socket has closed, and forgets it.
    pub(super) async fn departure(&mut self) {
        if self.is_empty() {
            return std::future::pending().await;
        }
        select_all(self.guests.values().map(|guest| Box::pin(guest.outbox.closed()))).await;
        self.guests.retain(|_, guest| !guest.outbox.is_closed());
    }

    pub(super) fn tell(&mut self, guest: GuestId, text: Utf8Bytes) {
        if self.guests.get(&guest).is_some_and(|guest| !guest.deliver(text)) {
            self.guests.remove(&guest);
        }
    }

    pub(super) fn tell_all(&mut self, text: &Utf8Bytes) {
        self.guests.retain(|_, guest| guest.deliver(text.clone()));
    }

    pub(super) fn show(&mut self, sitting: &Sitting, moment: Moment) {
        self.guests
            .retain(|_, guest| guest.deliver(Outgoing::State(&sitting.state(&guest.visitor, moment)).text()));
    }

    /// Says who is connected to those who do not know yet.
    pub(super) fn tell_presence(&mut self, sitting: &Sitting) {
        let terms = &sitting.terms;
        let connected =
            sitting.seats().filter(|&seat| self.visitors().any(|visitor| terms.holds(visitor, seat)));
        let watchers = self.visitors().filter(|visitor| terms.seats_of(visitor).is_empty()).count();
        let presence = Outgoing::Presence { connected: connected.collect(), watchers }.text();
        self.guests.retain(|_, guest| {
            let knew = std::mem::replace(&mut guest.presence, presence.clone()) == presence;
            knew || guest.deliver(presence.clone())
        });
    }
}
