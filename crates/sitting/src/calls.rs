//! What a table has to tell people who are not at it.

use parlour_core::Seat;
use serde::{Deserialize, Serialize};

use crate::clock::{Millis, TimeControl};
use crate::glance::Status;
use crate::person::Holder;
use crate::sitting::Sitting;

/// A reason for somebody to come to a table. It holds no secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Call {
    /// Whom it is for.
    pub holder: Holder,
    /// Why.
    pub reason: Reason,
    /// The names of the other players.
    pub others: Vec<String>,
    /// If it is to wait until the running clock has only this much left.
    pub left_ms: Option<Millis>,
}

/// Why somebody is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// They are to move.
    Turn,
    /// Their time is running out.
    Clock,
    /// A takeback awaits their answer.
    Takeback,
    /// A rematch does.
    Rematch,
    /// A challenge does.
    Challenge,
    /// Their seat has been lent to a computer.
    Lent,
    /// The game has ended.
    End,
    /// It was called off.
    CalledOff,
}

impl Sitting {
    /// Every call that stands now. A game with nobody else in it calls nobody.
    pub fn calls(&self) -> Vec<Call> {
        let mut calls = Vec::new();
        for seat in self.seats().filter(|_| self.plays_on_unwatched()) {
            let challenged =
                self.terms.challenged.iter().find(|&&(kept, _)| kept == seat).map(|(_, holder)| holder);
            let Some(holder) = self.claimant(seat).or(challenged) else { continue };
            for reason in self.reasons(seat, holder) {
                let others = self.seats().filter(|&other| other != seat);
                let others = others.map(|other| self.players[other.index()].name.clone()).collect();
                let clock = self.terms.settings.clock.filter(|_| reason == Reason::Clock);
                calls.push(Call {
                    holder: holder.clone(),
                    reason,
                    others,
                    left_ms: clock.map(TimeControl::warning_ms),
                });
            }
        }
        calls
    }

    fn reasons(&self, seat: Seat, holder: &Holder) -> impl Iterator<Item = Reason> + use<> {
        let (terms, is_lent) = (&self.terms, self.is_computer(seat));
        let is_mover = self.mover() == Some(seat) && !is_lent;
        let reasons = [
            (Reason::Turn, is_mover),
            (Reason::Clock, is_mover && self.deadline().is_some()),
            (Reason::Takeback, terms.offer.iter().any(|offer| offer.waiting.contains(&seat))),
            (Reason::Rematch, terms.rematch_offer.iter().any(|offer| offer.waiting.contains(&seat))),
            (Reason::Challenge, self.claimant(seat).is_none()),
            (Reason::Lent, is_lent && self.status() == Status::Playing),
            (if terms.called_off { Reason::CalledOff } else { Reason::End }, terms.unseen.contains(holder)),
        ];
        reasons.into_iter().filter_map(|(reason, stands)| stands.then_some(reason))
    }

    /// Once a game between screens has a result: each person in it, with their name and whether they won.
    pub fn finishers(&self) -> Vec<(&Holder, &str, bool)> {
        let Some(winners) = self.table.winners() else { return Vec::new() };
        let seated = self
            .seats()
            .filter(|&seat| !self.is_by_link(seat))
            .filter_map(|seat| Some((seat, self.holder(seat)?)));
        let people = seated.chain(self.terms.leavers.iter().map(|(seat, holder)| (*seat, holder)));
        let finishers: Vec<_> = people
            .map(|(seat, holder)| (holder, &*self.players[seat.index()].name, winners.contains(seat)))
            .collect();
        if finishers.iter().all(|finisher| finisher.0 == finishers[0].0) { Vec::new() } else { finishers }
    }
}
