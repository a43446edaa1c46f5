//! The actions of a game so far, as one viewer may know them. All redaction happens here.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::{Game, Seat, ToMove};

/// One action that has been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Event<'a> {
    /// Its notation, with `?` for what the viewer may not know.
    pub text: &'a str,
    /// Whose turn it belongs to; `None` during set-up. A turn is a run of events with one owner.
    pub owner: Option<Seat>,
    /// Whether chance chose it.
    pub chance: bool,
    /// Whether only one seat sees it whole.
    pub secret: bool,
    /// The scores after it, if it changed them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub scores: Option<&'a [i32]>,
}

#[derive(Clone)]
pub(crate) struct StoredEvent {
    pub(crate) text: Box<str>,
    pub(crate) owner: Option<Seat>,
    pub(crate) chance: bool,
    /// The seat that may read `text`, and what the others read.
    pub(crate) secret: Option<(Seat, Box<str>)>,
    pub(crate) scores: Option<Box<[i32]>>,
}

impl StoredEvent {
    pub(crate) fn new<G: Game>(before: &G, action: G::Action, after: &G) -> Self {
        let seats = Seat::all(after.seats());
        let changed = seats.clone().any(|seat| after.score(seat) != before.score(seat));
        Self {
            text: action.to_string().into(),
            owner: before.turn_owner(),
            chance: before.to_move() == ToMove::Chance,
            secret: before.secret(action).map(|(insider, masked)| (insider, masked.into())),
            scores: changed.then(|| seats.map(|seat| after.score(seat)).collect()),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Viewer {
    Seat(Seat),
    Spectator,
    Referee,
}

/// The actions so far, redacted for one viewer. Cheap to clone. In JSON: a list of notations.
#[derive(Clone)]
pub struct History {
    entries: Arc<Vec<StoredEvent>>,
    viewer: Viewer,
}

impl History {
    pub(crate) fn new(entries: Arc<Vec<StoredEvent>>, viewer: Viewer) -> Self {
        Self { entries, viewer }
    }

    pub(crate) fn push(&mut self, entry: StoredEvent) {
        Arc::make_mut(&mut self.entries).push(entry);
    }

    pub(crate) fn seen_by(&self, viewer: Viewer) -> Self {
        Self::new(Arc::clone(&self.entries), viewer)
    }

    /// The same events, with what the viewer did not see erased, so that no other viewer gets it either.
    pub(crate) fn without_unseen(&self) -> Self {
        if !self.has_secrets() {
            return self.seen_by(Viewer::Referee);
        }
        let erased =
            |entry: &StoredEvent| StoredEvent { text: self.redact(entry).text.into(), ..entry.clone() };
        Self::new(Arc::new(self.entries.iter().map(erased).collect()), Viewer::Referee)
    }

    /// How many actions have been played, chance included.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether nothing has been played.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The events, oldest first.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = Event<'_>> + ExactSizeIterator + Clone {
        self.since(0)
    }

    /// The events after the first `count`.
    pub fn since(
        &self,
        count: usize,
    ) -> impl DoubleEndedIterator<Item = Event<'_>> + ExactSizeIterator + Clone {
        self.entries[count.min(self.len())..].iter().map(|entry| self.redact(entry))
    }

    /// The latest action that chance did not choose.
    pub fn last_decision(&self) -> Option<Event<'_>> {
        self.events().rfind(|event| !event.chance)
    }

    /// Whether any action is hidden from some seat.
    pub fn has_secrets(&self) -> bool {
        self.events().any(|event| event.secret)
    }

    fn redact<'a>(&self, entry: &'a StoredEvent) -> Event<'a> {
        let text = match (&entry.secret, self.viewer) {
            (None, _) | (_, Viewer::Referee) => &entry.text,
            (Some((insider, _)), Viewer::Seat(seat)) if *insider == seat => &entry.text,
            (Some((_, masked)), _) => masked,
        };
        let (secret, scores) = (entry.secret.is_some(), entry.scores.as_deref());
        Event { text, owner: entry.owner, chance: entry.chance, secret, scores }
    }
}

// Comparing, printing and serialising all go through `events`, so none of them can tell a secret.
impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        self.events().eq(other.events())
    }
}

impl std::fmt::Debug for History {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.events().map(|event| event.text)).finish()
    }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.events().map(|event| event.text))
    }
}
