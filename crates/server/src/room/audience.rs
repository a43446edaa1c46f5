//! The sockets at one table. Telling them never waits: one that has fallen behind is dropped.

use std::collections::BTreeMap;

use axum::extract::ws::Utf8Bytes;
use futures_util::future::select_all;
use parlour_api::{Code, News, OpenTable, Outgoing, Problem, Visitor, to_json};
use parlour_core::Seat;
use parlour_sitting::{Curtain, Sitting};
use parlour_store::now;
use tokio::sync::mpsc;

use crate::limits::{BACKLOG_BYTES, SOCKETS_OF_A_KIND};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GuestId(u64);

/// One socket.
#[derive(Clone)]
pub(crate) struct Guest {
    pub(super) visitor: Visitor,
    pub(super) curtain: Curtain,
    /// Whether a sign of life that it promised is overdue.
    pub(super) is_silent: bool,
    /// Its messages, or why it must close.
    outbox: mpsc::Sender<Result<Utf8Bytes, Problem>>,
    /// The last presence message that it was sent.
    presence: Utf8Bytes,
}

impl Guest {
    pub(crate) fn new(
        visitor: Visitor,
        curtain: Curtain,
        outbox: mpsc::Sender<Result<Utf8Bytes, Problem>>,
    ) -> Self {
        Self { visitor, curtain, is_silent: false, outbox, presence: Utf8Bytes::default() }
    }

    /// Whether the message could be queued. Those before it are reckoned to be as long.
    fn deliver(&self, text: Utf8Bytes) -> bool {
        let waiting = self.outbox.max_capacity() - self.outbox.capacity();
        waiting * text.len() <= BACKLOG_BYTES && self.outbox.try_send(Ok(text)).is_ok()
    }

    fn show(&mut self, table: &OpenTable, news: News) -> bool {
        let state = table.state(&self.visitor, &mut self.curtain, news, now());
        self.deliver(to_json(&state).into())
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

    pub(super) fn guest(&mut self, guest: GuestId) -> Option<&mut Guest> {
        self.guests.get_mut(&guest)
    }

    /// Watchers are counted apart, so that a crowd cannot keep a player out.
    pub(super) fn admit(&mut self, mut guest: Guest, table: &OpenTable) -> Result<GuestId, Problem> {
        let seats_of = |guest: &Guest| table.sitting.seats_of(&guest.visitor.person);
        if self.guests.values().filter(|other| seats_of(other) == seats_of(&guest)).count()
            >= SOCKETS_OF_A_KIND
        {
            return Err(Code::Busy.because(format_args!(
                "a table has room for {SOCKETS_OF_A_KIND} watchers, and as many sockets for each player"
            )));
        }
        guest.show(table, News::default());
        self.admitted += 1;
        self.guests.insert(GuestId(self.admitted), guest);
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

    pub(super) fn dismiss(&mut self, problem: &Problem) {
        for guest in std::mem::take(&mut self.guests).into_values() {
            let _ = guest.outbox.try_send(Err(problem.clone()));
        }
    }

    pub(super) fn tell(&mut self, id: GuestId, message: &Outgoing) {
        if self.guests.get(&id).is_some_and(|guest| !guest.deliver(to_json(message).into())) {
            self.guests.remove(&id);
        }
    }

    pub(super) fn tell_all(&mut self, message: &Outgoing) {
        let text = Utf8Bytes::from(to_json(message));
        self.guests.retain(|_, guest| guest.deliver(text.clone()));
    }

    pub(super) fn show(&mut self, id: GuestId, table: &OpenTable, news: News) {
        if self.guests.get_mut(&id).is_some_and(|guest| !guest.show(table, news)) {
            self.guests.remove(&id);
        }
    }

    pub(super) fn show_all(&mut self, table: &OpenTable, news: News) {
        self.guests.retain(|_, guest| guest.show(table, news));
    }

    /// The seats whose people are connected.
    pub(super) fn connected(&self, sitting: &Sitting) -> Vec<Seat> {
        let heard = self.guests.values().filter(|guest| !guest.is_silent);
        let mut seats: Vec<_> = heard.flat_map(|guest| sitting.seats_of(&guest.visitor.person)).collect();
        seats.sort();
        seats.dedup();
        seats
    }

    /// Says who is connected to those who do not know yet.
    pub(super) fn tell_presence(&mut self, sitting: &Sitting) {
        let watchers =
            self.guests.values().filter(|guest| sitting.seats_of(&guest.visitor.person).is_empty()).count();
        let presence =
            Utf8Bytes::from(to_json(&Outgoing::Presence { connected: self.connected(sitting), watchers }));
        self.guests.retain(|_, guest| {
            let knew = std::mem::replace(&mut guest.presence, presence.clone()) == presence;
            knew || guest.deliver(presence.clone())
        });
    }
}
