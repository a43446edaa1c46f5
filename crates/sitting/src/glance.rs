//! How a table stands for one person, worked out without replaying its game.

use parlour_core::{Participant, Seat};
use serde::Serialize;

use crate::clock::Millis;
use crate::person::Person;
use crate::terms::{Origin, Terms};

/// How far a table has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// A seat is still open.
    Waiting,
    /// The game runs.
    Playing,
    /// The game has ended, or was called off.
    Over,
}

/// What a list says of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
pub struct Glance {
    /// How far it has come.
    pub status: Status,
    /// The person's seats.
    pub yours: Vec<Seat>,
    /// The seats that the person has left to a computer.
    pub left: Vec<Seat>,
    /// Whether the game runs and one of `yours` is to move.
    pub your_turn: bool,
    /// Whether a takeback, a rematch or a challenge awaits the person's answer.
    pub asked: bool,
    /// The open seats that are kept for somebody.
    pub challenged: Vec<Seat>,
    /// Whether it has ended, and the person has yet to see how.
    pub unseen: bool,
    /// The open seats, or else the one to move.
    pub awaited: Vec<Seat>,
    /// Whether somebody plays, or is to play, at another screen.
    pub with_others: bool,
    /// When the running clock's flag falls.
    pub deadline_ms: Option<Millis>,
    /// Whether it ended with no result.
    pub called_off: bool,
    /// Whether somebody took a hint, retracted a finished turn or used Random play.
    pub helped: bool,
    /// Whether it is one person's game against computers that the record leaves out, as it began from a position.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "ts", ts(as = "Option<bool>", optional))]
    pub uncounted: bool,
}

impl Terms {
    /// How the table stands for `person`. `to_move` is `None` once the game has ended.
    pub fn glance(&self, players: &[Participant], to_move: Option<Seat>, person: &Person) -> Glance {
        let status = self.status(players, to_move);
        let is_theirs = |&seat: &Seat| self.holder(seat).is_some_and(|holder| person.is(holder));
        let yours: Vec<_> = Seat::all(players.len()).filter(is_theirs).collect();
        let takeback = self.offer.iter().flat_map(|offer| &offer.waiting);
        let rematch = self.rematch_offer.iter().flat_map(|offer| &offer.waiting);
        Glance {
            status,
            left: self
                .leavers
                .iter()
                .filter(|(_, holder)| person.is(holder))
                .map(|&(seat, _)| seat)
                .collect(),
            your_turn: status == Status::Playing && to_move.is_some_and(|seat| yours.contains(&seat)),
            asked: takeback.chain(rematch).any(is_theirs) || self.challenge_to(person).is_some(),
            challenged: self.challenged.iter().map(|&(seat, _)| seat).collect(),
            unseen: self.unseen.iter().any(|holder| person.is(holder)),
            awaited: match status {
                Status::Waiting => self.open_seats(players).collect(),
                Status::Playing => to_move.into_iter().collect(),
                Status::Over => Vec::new(),
            },
            with_others: self.open_seats(players).next().is_some()
                || Seat::all(players.len())
                    .filter_map(|seat| self.holder(seat).or_else(|| self.lender(players, seat)))
                    .any(|holder| !person.is(holder) && !holder.is_by_link()),
            deadline_ms: self.deadline(),
            called_off: self.called_off,
            helped: self.helped,
            uncounted: self.origin == Origin::Position
                && players.iter().filter(|player| player.opponent.is_none()).count() == 1,
            yours,
        }
    }

    pub(crate) fn status(&self, players: &[Participant], to_move: Option<Seat>) -> Status {
        if to_move.is_none() || self.called_off {
            Status::Over
        } else if self.open_seats(players).next().is_some() {
            Status::Waiting
        } else {
            Status::Playing
        }
    }

    pub(crate) fn open_seats(&self, players: &[Participant]) -> impl Iterator<Item = Seat> {
        let is_open = |&seat: &Seat| players[seat.index()].opponent.is_none() && self.holder(seat).is_none();
        Seat::all(players.len()).filter(is_open)
    }
}
