//! All that is stored beside a game's record. These are stored formats: add only fields with defaults.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use parlour_catalog::OpponentSpec;
use parlour_core::{Cause, Participant, Record, Seat};
use serde::{Deserialize, Serialize};

use crate::clock::{Clock, Millis, TimeControl, excused};
use crate::person::{Holder, Person};

/// How many of a holder's latest commands are recognised if they come again.
const RECEIPTS: usize = 8;

/// Whose the seats are, what was agreed, and where the clocks and the offers stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
pub struct Terms {
    /// See [`Record::id`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) record_id: Option<String>,
    pub(crate) host: Holder,
    /// By seat; `None` for a built-in opponent or an open seat.
    pub(crate) holders: Vec<Option<Holder>>,
    pub(crate) settings: Settings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) engines: Engines,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) paused: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) clocks: Vec<Clock>,

    /// The length of the record before anybody here had moved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) first_ply: usize,
    /// Whether it was not played here from its start. Then it has no result of its own, unless it is a second try.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) practice: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) origin: Origin,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) helped: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) called_off: bool,

    /// Since when the position has stood.
    #[serde(default)]
    pub(crate) moved_ms: Millis,
    /// The [save](crate::OpenTable::seq) since which the position has stood, if that is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) position_seq: Option<u32>,
    /// The longest that any decision has been waited for, which shows the pace of this table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) longest_wait_ms: Millis,
    /// Those whose seats went to a computer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) leavers: Vec<(Seat, Holder)>,
    /// Those who have taken the table off their list.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) unlisted: Vec<Holder>,
    /// Those for whom an open seat is kept.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) challenged: Vec<(Seat, Holder)>,
    /// Those who have yet to see how the game ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) unseen: Vec<Holder>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) reactions: Vec<(Seat, Reaction)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) gift: Option<Gift>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) offer: Option<Offer>,
    /// Where the last takeback by consent went to. A step back within a turn stops there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) agreed_ply: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rematch_offer: Option<RematchOffer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) declined: Option<Declined>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rematch: Option<String>,
    /// The games before this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) series: Option<Series>,
    /// By how many places rematches have turned the seats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) turned: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    receipts: BTreeMap<Holder, VecDeque<String>>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Where a game began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    #[default]
    Start,
    Position,
    /// A point in a game of the player's own. It counts as helped.
    SecondTry,
}

/// What was agreed for a game. Everybody at the table sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Settings {
    /// Whether a finished turn may be taken back.
    pub takebacks: bool,
    /// Whether seats may ask for hints.
    pub hints: bool,
    /// The time that each person has.
    pub clock: Option<TimeControl>,
    /// The least time that a page shows before each action of a computer.
    pub pace_ms: Millis,
}

impl Default for Settings {
    fn default() -> Self {
        Self { takebacks: true, hints: true, clock: None, pace_ms: 700 }
    }
}

/// How the terminal runs a game's computers. It is never sent to a page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Engines {
    /// A cap on the thinking for one turn, in place of the node budget.
    pub movetime: Option<Duration>,
    /// The outside programs that the user named for this game. No other is ever started.
    pub programs: Vec<OpponentSpec>,
    /// The working folder in which they were named.
    pub folder: Option<String>,
}

/// A request for a takeback.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Offer {
    /// Who asks.
    pub seat: Seat,
    /// The length of the record to go back to.
    pub ply: usize,
    /// Who has yet to agree.
    pub waiting: Vec<Seat>,
}

/// An offer to play again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RematchOffer {
    /// Who offers.
    pub seat: Seat,
    /// Who has yet to agree.
    pub waiting: Vec<Seat>,
}

/// What one player may ask of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Request {
    /// To go back.
    Takeback,
    /// To play again.
    Rematch,
    /// To take the seat that is kept for them.
    Challenge,
}

/// A refusal that the asker should hear of. It stands until the next action or offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Declined {
    /// What was asked for.
    pub request: Request,
    /// Who asked.
    pub seat: Seat,
    /// Who said no.
    pub by: Seat,
}

/// All that players can say to each other. It stands until somebody else has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each says itself")]
pub enum Reaction {
    Hello,
    GoodMove,
    Oops,
    Thanks,
    GoodGame,
}

/// Time that one player has given another, in all, since the last action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Gift {
    /// Who gave it.
    pub by: Seat,
    /// Whose clock has it.
    pub to: Seat,
    /// How much.
    pub time_ms: Millis,
}

/// The running score across rematches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Series {
    /// How many games have been finished.
    pub games: usize,
    /// How many of them each player has won, alone or with others, by their seat in this game.
    pub wins: Vec<usize>,
}

impl Terms {
    pub(crate) fn new(host: Holder, holders: Vec<Option<Holder>>, settings: Settings) -> Self {
        Self {
            clocks: settings.clock.map_or_else(Vec::new, |control| vec![Clock::new(control); holders.len()]),
            record_id: Some(Record::fresh_id()),
            host,
            holders,
            settings,
            engines: Engines::default(),
            paused: false,
            first_ply: 0,
            practice: false,
            origin: Origin::Start,
            helped: false,
            called_off: false,
            moved_ms: 0,
            position_seq: None,
            longest_wait_ms: 0,
            leavers: Vec::new(),
            unlisted: Vec::new(),
            challenged: Vec::new(),
            unseen: Vec::new(),
            reactions: Vec::new(),
            gift: None,
            offer: None,
            agreed_ply: 0,
            rematch_offer: None,
            declined: None,
            rematch: None,
            series: None,
            turned: 0,
            receipts: BTreeMap::new(),
        }
    }

    /// The terms of a game at one screen: `host` has every seat but those of `game`'s built-in opponents.
    pub fn at_one_screen(game: &str, players: &[Participant], host: &Holder, settings: Settings) -> Self {
        let game = parlour_catalog::game(game).ok();
        let is_built_in = |opponent| game.is_some_and(|game| game.built_in(&opponent).is_ok());
        let holder = |player| (!OpponentSpec::of(player).is_some_and(is_built_in)).then(|| host.clone());
        Self::new(host.clone(), players.iter().map(holder).collect(), settings)
    }

    /// The same terms, with the terminal's way of running the computers.
    #[must_use]
    pub fn with_engines(self, engines: Engines) -> Self {
        Self { engines, ..self }
    }

    /// See [`Record::id`].
    pub fn record_id(&self) -> Option<&str> {
        self.record_id.as_deref()
    }

    /// Whoever made the table.
    pub fn host(&self) -> &Holder {
        &self.host
    }

    /// What was agreed.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// How the terminal runs the computers.
    pub fn engines(&self) -> &Engines {
        &self.engines
    }

    /// Whether somebody took a hint, retracted a finished turn or used Random play.
    pub fn is_helped(&self) -> bool {
        self.helped
    }

    /// The id of the table that follows this one.
    pub fn rematch(&self) -> Option<&str> {
        self.rematch.as_deref()
    }

    /// Since when the position has stood.
    pub fn moved_ms(&self) -> Millis {
        self.moved_ms
    }

    /// When the running clock's flag falls.
    pub fn deadline(&self) -> Option<Millis> {
        self.clocks.iter().find_map(Clock::deadline)
    }

    /// Whether they are for a table of `seats`, as sound terms are.
    pub fn fit(&self, seats: usize) -> bool {
        let fits = |length| length == 0 || length == seats;
        self.holders.len() == seats
            && fits(self.clocks.len())
            && self.turned <= seats
            && self.series.as_ref().is_none_or(|series| series.wins.len() == seats)
            && self.leavers.iter().chain(&self.challenged).all(|(seat, _)| seat.number() <= seats)
    }

    pub(crate) fn holder(&self, seat: Seat) -> Option<&Holder> {
        self.holders.get(seat.index())?.as_ref()
    }

    /// Whose `seat` is, if a computer plays it only until they come back.
    pub(crate) fn lender(&self, players: &[Participant], seat: Seat) -> Option<&Holder> {
        let leaver = self.leavers.iter().find(|&&(left, _)| left == seat).map(|(_, holder)| holder);
        leaver.filter(|_| players[seat.index()].left == Some(Cause::Absence))
    }

    /// The seat that `person` is challenged to take.
    pub(crate) fn challenge_to(&self, person: &Person) -> Option<Seat> {
        self.challenged.iter().find(|(_, holder)| person.is(holder)).map(|&(seat, _)| seat)
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = &Holder> {
        let unseated = self.leavers.iter().chain(&self.challenged).map(|(_, holder)| holder);
        self.holders
            .iter()
            .flatten()
            .filter(|holder| !holder.is_by_link())
            .chain(unseated)
            .chain([&self.host])
    }

    /// Whether `person` made the table, has or had a seat at it, or is challenged to take one.
    pub fn is_member(&self, person: &Person) -> bool {
        self.members().any(|member| person.is(member))
    }

    /// Those whose lists show the table. With none left, it is to be erased.
    pub fn listers(&self) -> Vec<Holder> {
        let mut listers: Vec<_> =
            self.members().filter(|member| !self.unlisted.contains(member)).cloned().collect();
        listers.sort();
        listers.dedup();
        listers
    }

    /// Whether `holder` has taken the table off their list.
    pub fn is_unlisted_by(&self, holder: &Holder) -> bool {
        self.unlisted.contains(holder)
    }

    /// Whom the terminal plays as: the machine's `owner` if they belong to this table, and else its host.
    pub fn at_the_terminal(&self, owner: &Person) -> Person {
        if self.is_member(owner) { owner.clone() } else { Person::new(self.host.clone()) }
    }

    /// Nobody could play between the two moments, so no clock is charged for them. If the date was put back,
    /// `until` is the earlier.
    pub fn excuse(&mut self, from: Millis, until: Millis) {
        self.clocks.iter_mut().for_each(|clock| clock.excuse(from, until));
        self.moved_ms = excused(self.moved_ms, from, until);
    }

    /// Whether `holder` has already given the command that `receipt` stands for.
    pub(crate) fn has_receipt(&self, holder: &Holder, receipt: &str) -> bool {
        self.receipts.get(holder).is_some_and(|receipts| receipts.iter().any(|kept| kept == receipt))
    }

    pub(crate) fn keep_receipt(&mut self, holder: &Holder, receipt: String) {
        let receipts = self.receipts.entry(holder.clone()).or_default();
        receipts.push_front(receipt);
        receipts.truncate(RECEIPTS);
    }
}
