//! Playing again: by consent between people, and at once with nobody to ask.

use parlour_catalog::{Adaptive, OpponentSpec};
use parlour_core::{RealTable, Seat, Winners};

use crate::clock::Millis;
use crate::command::Effect;
use crate::glance::Status;
use crate::person::Person;
use crate::refusal::{Refusal, invalid, require};
use crate::setup::computer;
use crate::sitting::Sitting;
use crate::terms::{Declined, RematchOffer, Request, Series, Terms};

impl Sitting {
    /// The seats whose consent `person` needs for a rematch.
    pub(crate) fn plan_rematch(&self, person: &Person) -> Result<Vec<Seat>, Refusal> {
        require(self.terms.is_member(person), Refusal::Watching)?;
        require(self.seats_by_link().is_empty() || !self.seats_of(person).is_empty(), Refusal::Watching)?;
        require(self.status() == Status::Over, Refusal::Unfinished)?;
        require(self.terms.open_seats(&self.players).next().is_none(), Refusal::CalledOff)?;
        let mut waiting = self.others(person);
        waiting.retain(|&seat| self.holder(seat).is_some());
        let has_gone =
            |seat: &&Seat| self.holder(**seat).is_some_and(|holder| self.terms.is_unlisted_by(holder));
        match waiting.iter().find(has_gone).filter(|_| self.terms.rematch.is_none()) {
            Some(seat) => Err(Refusal::Deleted(self.players[seat.index()].name.clone())),
            None => Ok(waiting),
        }
    }

    pub(crate) fn offer_rematch(&mut self, person: &Person) -> Result<Effect, Refusal> {
        let waiting = self.plan_rematch(person)?;
        if self.terms.rematch.is_some() {
            // Whoever asks second gets the same table.
            return Ok(Effect::None);
        } else if waiting.is_empty() {
            return Ok(Effect::Rematch);
        } else if self.terms.rematch_offer.is_some() {
            return self.answer_rematch(person, true);
        }
        let seat = self.own_seat(person, None)?;
        (self.terms.rematch_offer, self.terms.declined) = (Some(RematchOffer { seat, waiting }), None);
        Ok(Effect::None)
    }

    pub(crate) fn answer_rematch(&mut self, person: &Person, accept: bool) -> Result<Effect, Refusal> {
        let by = self.own_seat(person, None)?;
        let mut offer = self.terms.rematch_offer.take().ok_or(Refusal::NoRematchOffer)?;
        if !accept {
            let declined = Declined { request: Request::Rematch, seat: offer.seat, by };
            self.terms.declined = (!self.holds(person, offer.seat)).then_some(declined);
            return Ok(Effect::None);
        }
        let asked = offer.waiting.len();
        offer.waiting.retain(|&seat| !self.holds(person, seat));
        require(offer.waiting.len() < asked, Refusal::OwnOffer)?;
        self.terms.rematch_offer = Some(offer).filter(|offer| !offer.waiting.is_empty());
        Ok(if self.terms.rematch_offer.is_none() { Effect::Rematch } else { Effect::None })
    }

    /// Notes the id of the table that follows this one.
    pub(crate) fn link_rematch(&mut self, id: String) {
        (self.terms.rematch, self.terms.rematch_offer, self.terms.declined) = (Some(id), None, None);
    }

    /// A new game for the same players on the same terms, with the seats turned by one if `rotate`.
    /// `seed` must not follow from this game's, which its end has made known.
    pub fn sequel(&self, rotate: bool, seed: u64, now: Millis) -> Result<Self, Refusal> {
        // Whoever was to start a game that was called off still is.
        let rotate = rotate && !self.terms.called_off;
        let game = parlour_catalog::game(self.table.game_name()).map_err(invalid)?;
        let mut table = game.table(self.table.options(), seed).map_err(invalid)?;
        if let Some(RealTable { own_seat, .. }) = self.table.real_table() {
            let moves_to = |own| self.seats().find(|seat| seat.next(self.players.len()) == own);
            table.make_real(RealTable::new(if rotate { own_seat.and_then(moves_to) } else { own_seat }))?;
        }
        let (mut players, mut holders) = (self.players.clone(), self.terms.holders.clone());
        let mut series = self.series();
        for player in &mut players {
            player.joined_at = 0;
            if let Some(stand_in) = OpponentSpec::of(player).filter(|_| player.left.is_some()) {
                *player = computer(&stand_in)?;
            }
        }
        // Somebody who played alone and left is still who the table is for.
        if let ([(seat, holder)], false) = (&self.terms.leavers[..], self.is_between_people()) {
            players[seat.index()] = parlour_core::Participant::person(&self.players[seat.index()].name);
            holders[seat.index()] = Some(holder.clone());
        }
        // A computer that takes a seat over does not take its wins.
        for (seat, _) in self.terms.leavers.iter().filter(|(seat, _)| holders[seat.index()].is_none()) {
            if let Some(series) = &mut series {
                series.wins[seat.index()] = 0;
            }
        }
        Adaptive::unfit(&mut players);
        players.rotate_left(rotate.into());
        holders.rotate_left(rotate.into());
        if let Some(series) = &mut series {
            series.wins.rotate_left(rotate.into());
        }

        let mut terms = Terms::new(self.terms.host.clone(), holders, self.terms.settings);
        (terms.series, terms.moved_ms) = (series, now);
        terms.turned = (self.terms.turned + usize::from(rotate)) % players.len();
        let next = Self::restore(table, players, terms)?;
        Ok(if self.runs_programs {
            Self { terms: next.terms.with_engines(self.terms.engines.clone()), runs_programs: true, ..next }
        } else {
            next.without_programs()
        })
    }

    /// The running score, this game included once it has a result; `None` until there is any.
    pub(crate) fn series(&self) -> Option<Series> {
        let Some(winners) = self.table.winners() else { return self.terms.series.clone() };
        let first = || Series { games: 0, wins: vec![0; self.players.len()] };
        let mut series = self.terms.series.clone().unwrap_or_else(first);
        series.games += 1;
        for seat in self.credited(winners).seats() {
            series.wins[seat.index()] += 1;
        }
        Some(series)
    }

    /// Whoever left has lost, however well the computer played on.
    fn credited(&self, winners: Winners) -> Winners {
        winners.seats().filter(|seat| self.players[seat.index()].left.is_none()).collect()
    }
}
