//! Going back: at once within a turn or with nobody to ask, and otherwise by consent.

use parlour_core::text::counted;
use parlour_core::{Event, PlayError, Rng};
use serde::Serialize;

use crate::clock::Millis;
use crate::glance::Status;
use crate::person::Person;
use crate::refusal::{Refusal, require};
use crate::sitting::Sitting;
use crate::terms::{Declined, Offer, Request};

/// How a person can go back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Takeback {
    /// It is a step within their unfinished turn, which needs nobody's leave.
    Turn,
    /// At once, as nobody else plays.
    Now,
    /// By the others' consent.
    Ask,
}

impl Sitting {
    pub(crate) fn plan_takeback(&self, person: &Person) -> Result<(Takeback, Offer), Refusal> {
        self.own_seat(person, None)?;
        let decisions = self.seats_of(person).into_iter();
        let latest = decisions.filter_map(|seat| Some((self.table.last_decision(seat)?, seat))).max();
        let (ply, seat) = latest.ok_or(Refusal::NothingToTakeBack)?;
        let mut offer = Offer { seat, ply, waiting: self.others(person) };

        // At a real table, going back only mends a slip in what was entered.
        if self.table.real_table().is_some() && !self.terms.called_off {
            return Ok((Takeback::Turn, offer));
        }
        let history = self.table.open_history();
        if self.status() == Status::Over && !self.terms.called_off {
            // The end gave away the seed, which foretells the dice and the draws.
            let is_own_affair = offer.waiting.is_empty() && self.terms.leavers.is_empty();
            let may_go_on = is_own_affair && !history.events().any(|event| event.chance);
            require(may_go_on && self.table.concession().is_none(), PlayError::Over.into())?;
        } else {
            self.require_playing()?;
            if ply + 1 == history.len() && self.mover() == Some(seat) && ply >= self.terms.agreed_ply {
                return Ok((Takeback::Turn, offer));
            }
        }
        require(self.terms.settings.takebacks, Refusal::TakebacksOff)?;
        // A turn that has been finished goes back whole.
        let events: Vec<_> = history.events().collect();
        if self.mover() != Some(seat) || events[ply..].iter().any(|event| event.owner != Some(seat)) {
            let turn = (0..=ply).rev().take_while(|&earlier| events[earlier].owner == Some(seat));
            offer.ply = turn.filter(|&earlier| !events[earlier].chance).last().unwrap_or(ply);
        }
        let ply = offer.ply;
        require(!self.is_between_people() || !history.since(ply).any(|event| event.secret), Refusal::Drawn)?;
        require(!offer.waiting.iter().any(|&seat| self.is_computer(seat)), Refusal::Lent)?;
        Ok((if offer.waiting.is_empty() { Takeback::Now } else { Takeback::Ask }, offer))
    }

    pub(crate) fn take_back(&mut self, person: &Person, now: Millis) -> Result<(), Refusal> {
        match self.plan_takeback(person)? {
            // The clock runs on, or laying and lifting a tile would buy time.
            (Takeback::Turn, offer) => {
                self.rewind(offer.ply, false);
                self.moved(now);
            }
            (Takeback::Now, offer) => self.go_back(offer.ply, now),
            (Takeback::Ask, offer) => {
                require(self.terms.offer.is_none(), Refusal::AlreadyAsked)?;
                (self.terms.offer, self.terms.declined) = (Some(offer), None);
            }
        }
        Ok(())
    }

    pub(crate) fn answer_takeback(
        &mut self,
        person: &Person,
        accept: bool,
        ply: Option<usize>,
        now: Millis,
    ) -> Result<(), Refusal> {
        let by = self.own_seat(person, None)?;
        let mut offer = self.terms.offer.take().ok_or(Refusal::NoTakebackOffer)?;
        require(ply.is_none_or(|ply| ply == offer.ply), Refusal::OtherTakeback)?;
        let is_asker = self.holds(person, offer.seat);
        if !accept {
            self.terms.declined =
                (!is_asker).then_some(Declined { request: Request::Takeback, seat: offer.seat, by });
            return Ok(());
        }
        let asked = offer.waiting.len();
        offer.waiting.retain(|&seat| !self.holds(person, seat));
        require(offer.waiting.len() < asked, Refusal::OwnOffer)?;
        if offer.waiting.is_empty() {
            self.go_back(offer.ply, now);
            self.terms.agreed_ply = offer.ply;
        } else {
            self.terms.offer = Some(offer);
        }
        Ok(())
    }

    fn go_back(&mut self, ply: usize, now: Millis) {
        (self.terms.helped, self.terms.rematch) = (true, None);
        self.terms.first_ply = self.terms.first_ply.min(ply);
        self.wind_back(ply, self.rolls_anew(ply), now);
    }

    /// Takes the game and every clock back to `ply`.
    pub(crate) fn wind_back(&mut self, ply: usize, with_new_chance: bool, now: Millis) {
        self.rewind(ply, with_new_chance);
        self.terms.clocks.iter_mut().for_each(|clock| clock.wind_back(ply));
        self.terms.agreed_ply = 0;
        self.moved(now);
    }

    fn rewind(&mut self, ply: usize, with_new_chance: bool) {
        let mut table = self.table.boxed_clone();
        table.rewind(ply);
        if with_new_chance {
            // The seed is a secret while the game runs, and so is this one.
            table.reseed(Rng::new(table.seed()).next_u64() >> 11);
        }
        table.settle();
        (self.table, self.terms.position_seq) = (table.into(), None);
    }

    /// Whether going back to `ply` would let a person play against another with the dice foreknown.
    fn rolls_anew(&self, ply: usize) -> bool {
        self.is_between_people() && self.table.open_history().since(ply).any(|event| event.chance)
    }

    /// What going back to `ply` undoes, as a sentence or two.
    pub(crate) fn takeback_words(&self, ply: usize) -> String {
        if self.table.real_table().is_some() {
            return "This undoes the last entry.".to_owned();
        }
        let history = self.table.open_history();
        let events: Vec<_> = history.since(ply).collect();
        let describe = |turn: &[Event]| {
            let name = &self.players.get(turn[0].owner?.index())?.name;
            let moves = turn.iter().filter(|event| !event.chance).count();
            let roll = turn.iter().any(|event| event.chance && !event.secret).then(|| "the roll".to_owned());
            let parts: Vec<_> = roll.into_iter().chain((moves > 0).then(|| counted(moves, "move"))).collect();
            (!parts.is_empty()).then(|| format!("{} of {name}", parts.join(" and ")))
        };
        let turns: Vec<_> = events.chunk_by(|a, b| a.owner == b.owner).filter_map(describe).collect();
        let anew = if self.rolls_anew(ply) { " The dice are rolled anew." } else { "" };
        format!("This undoes {}.{anew}", turns.join(", then "))
    }
}
