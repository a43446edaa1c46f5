//! The sockets at one table. Telling them never waits: one that has fallen behind is dropped.

use std::collections::BTreeMap;

use axum::extract::ws::Utf8Bytes;
use futures_util::future::select_all;
use parlour_api::{Client, Code, Outgoing, Problem, to_json};
use parlour_sitting::{News, OpenTable, Person};
use parlour_store::now;
use tokio::sync::mpsc;

use crate::limits::{BACKLOG_BYTES, SOCKETS_OF_A_KIND};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GuestId(u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attention {
    Looking,
    /// Its page is open, but not on show.
    Hidden,
    /// A sign of life that it promised is overdue.
    Silent,
}

/// One socket.
#[derive(Clone)]
pub(crate) struct Guest {
    pub(super) client: Client,
    pub(super) attention: Attention,
    /// Its messages, or why it must close.
    outbox: mpsc::Sender<Result<Utf8Bytes, Problem>>,
    /// The last presence message that it was sent.
    presence: Utf8Bytes,
}

impl Guest {
    pub(crate) fn new(client: Client, outbox: mpsc::Sender<Result<Utf8Bytes, Problem>>) -> Self {
        Self { client, attention: Attention::Looking, outbox, presence: Utf8Bytes::default() }
    }

    /// Whether the message could be queued. Those before it are reckoned to be as long.
    fn deliver(&self, text: Utf8Bytes) -> bool {
        let waiting = self.outbox.max_capacity() - self.outbox.capacity();
        waiting * text.len() <= BACKLOG_BYTES && self.outbox.try_send(Ok(text)).is_ok()
    }

    fn show(&mut self, table: &OpenTable, news: &News) -> bool {
        let state = self.client.state(table, news, now());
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
        let seats_of = |guest: &Guest| table.sitting().seats_of(&guest.client.visitor.person);
        if self.guests.values().filter(|other| seats_of(other) == seats_of(&guest)).count()
            >= SOCKETS_OF_A_KIND
        {
            return Err(Code::Busy.because(format_args!(
                "a table has room for {SOCKETS_OF_A_KIND} watchers, and as many sockets for each player"
            )));
        }
        guest.show(table, &News::default());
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

    pub(super) fn show(&mut self, id: GuestId, table: &OpenTable, news: &News) {
        if self.guests.get_mut(&id).is_some_and(|guest| !guest.show(table, news)) {
            self.guests.remove(&id);
        }
    }

    pub(super) fn show_all(&mut self, table: &OpenTable, news: &News) {
        self.guests.retain(|_, guest| guest.show(table, news));
    }

    pub(super) fn is_looking(&self, person: &Person) -> bool {
        let mut looking = self.guests.values().filter(|guest| guest.attention == Attention::Looking);
        looking.any(|guest| person.holders().iter().any(|holder| guest.client.visitor.person.is(holder)))
    }

    pub(super) fn present(&self) -> Vec<Person> {
        let heard = self.guests.values().filter(|guest| guest.attention != Attention::Silent);
        heard.map(|guest| guest.client.visitor.person.clone()).collect()
    }

    /// Says who is connected to those who do not know yet.
    pub(super) fn tell_presence(&mut self, table: &OpenTable) {
        let is_watching = |guest: &&Guest| table.sitting().seats_of(&guest.client.visitor.person).is_empty();
        let (connected, watchers) =
            (table.connected().to_vec(), self.guests.values().filter(is_watching).count());
        let presence = Utf8Bytes::from(to_json(&Outgoing::Presence { connected, watchers }));
        self.guests.retain(|_, guest| {
            let knew = std::mem::replace(&mut guest.presence, presence.clone()) == presence;
            knew || guest.deliver(presence.clone())
        });
    }
}
