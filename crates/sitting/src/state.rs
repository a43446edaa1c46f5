//! What one person is shown of a sitting. Everything about the game comes from a seat's view.

use parlour_catalog::{AnyView, OpponentSpec};
use parlour_core::{Cause, Options, RealTable, Seat};
use serde::{Serialize, Serializer};

use crate::clock::Millis;
use crate::disclosure::Curtain;
use crate::glance::Status;
use crate::person::Person;
use crate::sitting::Sitting;
use crate::takeback::Takeback;
use crate::terms::{Declined, Gift, Offer, Reaction, RematchOffer, Series, Settings};

/// A table as one screen may see it.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "SittingState"))]
#[non_exhaustive]
pub struct State {
    /// The game's name in the catalog.
    pub game: &'static str,
    /// The game's options.
    pub options: Options,
    /// If the game is played with real pieces, and the table only keeps its score.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub real_table: Option<RealTable>,
    /// At a real table, the seat whose action, roll or draw is to be entered next.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub entering: Option<Seat>,
    /// How far the table has come.
    pub status: Status,
    /// Whether it is over with no result.
    pub called_off: bool,
    /// Whether somebody took a hint, retracted a finished turn or used Random play.
    pub helped: bool,
    /// What was agreed.
    pub settings: Settings,
    /// Whether the computers have been told to wait.
    pub paused: bool,
    /// Who sits where.
    pub seats: Vec<Occupant>,
    /// The seats of people who play by sending a link.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "ts", ts(as = "Option<Vec<Seat>>", optional))]
    pub by_link: Vec<Seat>,
    /// What this screen's people are and may do.
    pub you: You,
    /// The game as this screen may see it.
    #[serde(serialize_with = "as_json")]
    #[cfg_attr(feature = "ts", ts(type = "View"))]
    pub view: Box<dyn AnyView>,
    /// How many actions, chance included, were played before anybody here had a say, as in an arena's opening.
    pub opening: usize,
    /// The clocks, at the moment that this state was asked for.
    pub clocks: Option<Clocks>,
    /// How long until this screen may hand the absent mover's seat to a computer; 0 if it may now.
    pub patience_ms: Option<Millis>,
    /// A request for a takeback.
    pub offer: Option<Offer>,
    /// What that takeback would undo, in words.
    pub offer_words: Option<String>,
    /// An offer to play again.
    pub rematch_offer: Option<RematchOffer>,
    /// The last request, if it was refused.
    pub declined: Option<Declined>,
    /// The id of the table that follows this one.
    pub rematch: Option<String>,
    /// The running score, once this game is a rematch.
    pub series: Option<Series>,
    /// By seat, the seat whose colour its player has, so that they keep it through rematches.
    pub colours: Vec<Seat>,
    /// What each seat last said.
    pub reactions: Vec<(Seat, Reaction)>,
    /// Time that has just been given.
    pub gift: Option<Gift>,
}

#[expect(clippy::borrowed_box, reason = "serde hands over a reference to the field")]
fn as_json<S: Serializer>(view: &Box<dyn AnyView>, serializer: S) -> Result<S::Ok, S::Error> {
    view.to_json().serialize(serializer)
}

/// Who is in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[expect(missing_docs, reason = "each kind explains its fields")]
pub enum Occupant {
    /// A person, here or at another screen.
    Person { name: String },
    /// An `opponent`. If it stands in for a person who `left`, the name is still theirs.
    Computer {
        name: String,
        opponent: OpponentSpec,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "ts", ts(optional))]
        left: Option<Cause>,
    },
    /// Nobody yet. If somebody was `challenged` to take it, the name is theirs.
    Open { name: String, challenged: bool },
}

/// What the people at one screen are at a table, and what they may do there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
pub struct You {
    /// Their seats; none for a watcher.
    pub seats: Vec<Seat>,
    /// Whether they made the table.
    pub host: bool,
    /// Whether it is theirs with nobody else to ask, so that they may reset it and set its pace.
    pub alone: bool,
    /// The seat whose person must lift the curtain before they can play.
    pub curtain: Option<Seat>,
    /// How they can go back to their last decision, if they can.
    pub takeback: Option<Takeback>,
    /// What that would undo, or else why they cannot.
    pub takeback_words: String,
    /// Whether giving up should be to leave, since others would play on, rather than to resign.
    pub leaves: bool,
    /// Whether they may call the game off.
    pub call_off: bool,
    /// The guests' seats that they may free.
    pub free: Vec<Seat>,
    /// The seats that they have left to a computer.
    pub left: Vec<Seat>,
    /// Those of them that they may sit down in again.
    pub kept: Vec<Seat>,
    /// The seat that they are challenged to take.
    pub challenged: Option<Seat>,
    /// Whether they may offer a rematch.
    pub rematch: bool,
    /// Whether they have yet to see how the game ended.
    pub unseen: bool,
    /// The seats to which they may give time.
    pub give_time: Vec<Seat>,
}

/// The clocks at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Clocks {
    /// By seat; `None` for a computer.
    pub left_ms: Vec<Option<Millis>>,
    /// The seat whose clock runs.
    pub running: Option<Seat>,
    /// How much one player can give another at a time.
    pub gift_ms: Millis,
}

impl Sitting {
    /// The table as `person`'s screen may see it at the time `now`.
    pub fn state(&self, person: &Person, curtain: Curtain, now: Millis) -> State {
        let Self { table, terms, .. } = self;
        let screen = self.screen(person, curtain);
        State {
            game: table.game_name(),
            options: table.options().clone(),
            real_table: table.real_table(),
            entering: table.real_table().and(self.mover()),
            status: self.status(),
            called_off: terms.called_off,
            helped: terms.helped,
            settings: terms.settings,
            paused: terms.paused,
            seats: self.seats().map(|seat| self.occupant(seat)).collect(),
            by_link: self.seats_by_link(),
            you: self.you(person, screen.awaits),
            view: table.view(screen.viewer),
            opening: self.players.iter().map(|player| player.joined_at).min().unwrap_or(0),
            clocks: self.clocks(now),
            patience_ms: self.absentee(person).map(|(_, from)| from.saturating_sub(now)),
            offer: terms.offer.clone(),
            offer_words: terms.offer.as_ref().map(|offer| self.takeback_words(offer.ply)),
            rematch_offer: terms.rematch_offer.clone(),
            declined: terms.declined,
            rematch: terms.rematch.clone(),
            series: terms.series.as_ref().and_then(|_| self.series()),
            colours: self
                .seats()
                .map(|seat| (0..terms.turned).fold(seat, |seat, _| seat.next(table.seats())))
                .collect(),
            reactions: terms.reactions.clone(),
            gift: terms.gift,
        }
    }

    /// The clocks at the time `now`, if the table has any.
    pub fn clocks(&self, now: Millis) -> Option<Clocks> {
        let control = self.terms.settings.clock?;
        let clocks = || self.seats().zip(&self.terms.clocks);
        Some(Clocks {
            left_ms: clocks()
                .map(|(seat, clock)| (!self.is_computer(seat)).then(|| clock.left(now)))
                .collect(),
            running: clocks().find(|(_, clock)| clock.deadline().is_some()).map(|(seat, _)| seat),
            gift_ms: control.gift_ms(),
        })
    }

    fn occupant(&self, seat: Seat) -> Occupant {
        let player = &self.players[seat.index()];
        let name = player.name.clone();
        match self.opponent(seat) {
            Some(opponent) => Occupant::Computer { name, opponent, left: player.left },
            None if self.holder(seat).is_none() => {
                let has_declined = self.terms.declined.is_some_and(|declined| declined.by == seat);
                let challenged = has_declined || self.terms.challenged.iter().any(|&(kept, _)| kept == seat);
                Occupant::Open { name, challenged }
            }
            None => Occupant::Person { name },
        }
    }

    fn you(&self, person: &Person, curtain: Option<Seat>) -> You {
        let seats = self.seats_of(person);
        let (takeback, takeback_words) = match self.plan_takeback(person) {
            Ok((takeback, offer)) => (Some(takeback), self.takeback_words(offer.ply)),
            Err(refusal) => (None, refusal.to_string()),
        };
        let call_off = self.may_call_off(person).is_ok();
        You {
            host: person.is(&self.terms.host),
            alone: self.is_private_to(person),
            curtain,
            takeback,
            takeback_words,
            leaves: seats.first().is_some_and(|&seat| self.goes_on_without(seat)),
            call_off,
            free: self.seats().filter(|&seat| call_off && self.may_free(person, seat).is_ok()).collect(),
            left: self
                .terms
                .leavers
                .iter()
                .filter(|(_, holder)| person.is(holder))
                .map(|&(seat, _)| seat)
                .collect(),
            kept: self.kept_for(person).collect(),
            challenged: self.terms.challenge_to(person),
            rematch: self.plan_rematch(person).is_ok(),
            unseen: self.terms.unseen.iter().any(|holder| person.is(holder)),
            give_time: self.givable(person),
            seats,
        }
    }
}
