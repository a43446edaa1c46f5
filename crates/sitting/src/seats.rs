//! Coming and going: sitting down, giving up, and calling a game off.

use parlour_catalog::OpponentSpec;
use parlour_core::{Cause, Concession, Participant, Seat};

use crate::clock::{DAY, Millis};
use crate::glance::Status;
use crate::person::{Holder, Person};
use crate::refusal::{Refusal, require};
use crate::setup::{USUAL_OPPONENT, distinct, named_person, unnamed};
use crate::sitting::Sitting;
use crate::terms::{Declined, Request};

/// An absence is long at this many times the table's longest wait so far, within [`ABSENCE`]. With two seats
/// nobody else is kept waiting, and it takes a day at least.
const PATIENCE: u64 = 3;
const ABSENCE: (Millis, Millis) = (5 * 60_000, 7 * DAY);

impl Sitting {
    pub(crate) fn sit(
        &mut self,
        person: &Person,
        name: Option<&str>,
        wanted: Option<Seat>,
        now: Millis,
    ) -> Result<(), Refusal> {
        let holder = person.holders().first().ok_or(Refusal::Watching)?;
        let is_wanted = |&seat: &Seat| wanted.is_none_or(|wanted| wanted == seat);
        let seat = if let Some(seat) = self.kept_for(person).find(is_wanted) {
            self.give_back(seat);
            seat
        } else {
            require(!self.terms.called_off, Refusal::CalledOff)?;
            let is_free = |seat: &Seat| self.terms.challenged.iter().all(|(kept, _)| kept != seat);
            let free = self.terms.open_seats(&self.players).filter(is_free);
            let seat = self.terms.challenge_to(person).into_iter().chain(free).find(is_wanted);
            let seat = seat.ok_or(Refusal::SeatTaken)?;
            if name.is_some() || is_free(&seat) {
                self.seat_apart(seat, named_person(name, seat)?);
            }
            self.terms.challenged.retain(|&(kept, _)| kept != seat);
            seat
        };
        self.terms.holders[seat.index()] = Some(holder.clone());
        self.terms.unlisted.retain(|unlisted| !person.is(unlisted));
        self.moved(now);
        Ok(())
    }

    /// Seats `player` under a name that nobody else here has, if need be with a number.
    pub(crate) fn seat_apart(&mut self, seat: Seat, mut player: Participant) {
        let others = self.seats().zip(&self.players).filter(|&(other, _)| other != seat);
        player.name = distinct(&player.name, &others.map(|(_, other)| other).collect::<Vec<_>>());
        self.players[seat.index()] = player;
    }

    /// Keeps an open seat for `holder`, whose list then shows the table.
    pub fn challenge(&mut self, seat: Seat, holder: Holder, name: &str) {
        if self.terms.open_seats(&self.players).any(|open| open == seat) {
            self.seat_apart(seat, Participant::person(name));
            self.terms.challenged.push((seat, holder));
        }
    }

    pub(crate) fn decline(&mut self, person: &Person, now: Millis) -> Result<(), Refusal> {
        let by = self.terms.challenge_to(person).ok_or(Refusal::NoChallenge)?;
        self.terms.called_off = true;
        self.moved(now);
        let seat = self.seats().find(|&seat| self.holder(seat) == Some(&self.terms.host)).unwrap_or(by);
        self.terms.declined = Some(Declined { request: Request::Challenge, seat, by });
        Ok(())
    }

    /// The seats that a computer plays only until `person` comes back.
    pub(crate) fn kept_for(&self, person: &Person) -> impl Iterator<Item = Seat> + use<> {
        let is_kept =
            |&seat: &Seat| self.terms.lender(&self.players, seat).is_some_and(|holder| person.is(holder));
        let seats: Vec<_> =
            self.seats().filter(is_kept).filter(|_| self.status() == Status::Playing).collect();
        seats.into_iter()
    }

    /// Whether the game waits for a seat to be taken, or for somebody's first move.
    fn is_before_the_start(&self) -> bool {
        let history = self.table.open_history();
        let has_moved = |seat| {
            history.since(self.terms.first_ply).any(|event| !event.chance && event.owner == Some(seat))
        };
        self.status() == Status::Waiting || !self.seats().all(has_moved)
    }

    pub(crate) fn may_call_off(&self, person: &Person) -> Result<(), Refusal> {
        require(person.is(&self.terms.host) || !self.seats_of(person).is_empty(), Refusal::Watching)?;
        self.require_unfinished()?;
        require(self.terms.leavers.is_empty() && self.is_before_the_start(), Refusal::Begun)
    }

    pub(crate) fn call_off(&mut self, person: &Person, now: Millis) -> Result<(), Refusal> {
        self.may_call_off(person)?;
        self.terms.called_off = true;
        self.moved(now);
        Ok(())
    }

    pub(crate) fn may_free(&self, person: &Person, seat: Seat) -> Result<(), Refusal> {
        require(person.is(&self.terms.host), Refusal::NotHost)?;
        require(self.holder(seat).is_some() && self.others(person).contains(&seat), Refusal::NoGuest)?;
        self.may_call_off(person)
    }

    pub(crate) fn free(&mut self, person: &Person, seat: Seat, now: Millis) -> Result<(), Refusal> {
        self.may_free(person, seat)?;
        self.open_seat(seat, now);
        Ok(())
    }

    /// The game starts again, with tiles and dice that whoever sat here has not seen. The running score was theirs.
    fn open_seat(&mut self, seat: Seat, now: Millis) {
        (self.terms.holders[seat.index()], self.players[seat.index()]) = (None, unnamed(seat));
        (self.terms.series, self.terms.reactions) = (None, Vec::new());
        self.wind_back(self.terms.first_ply, true, now);
    }

    pub(crate) fn resign(&mut self, person: &Person, seat: Option<Seat>, now: Millis) -> Result<(), Refusal> {
        let seat = self.own_seat(person, seat)?;
        self.require_playing()?;
        self.concede(Concession::new(seat, Cause::Resignation, ""), now);
        Ok(())
    }

    /// Whether the loss of `seat` should leave a game for others, rather than a winner.
    pub(crate) fn goes_on_without(&self, seat: Seat) -> bool {
        self.players.len() > 2
            && self.table.real_table().is_none()
            && self.people().any(|other| other != seat)
    }

    pub(crate) fn leave(&mut self, person: &Person, seat: Option<Seat>, now: Millis) -> Result<(), Refusal> {
        let seat = self.own_seat(person, seat)?;
        self.require_unfinished()?;
        self.require_no_real_table()?;
        match self.status() {
            Status::Waiting => self.open_seat(seat, now),
            _ => self.seat_stand_in(seat, Cause::Resignation, now),
        }
        Ok(())
    }

    pub(crate) fn seat_stand_in(&mut self, seat: Seat, cause: Cause, now: Millis) {
        let holder = self.terms.holders[seat.index()].take();
        self.terms.leavers.extend(holder.map(|holder| (seat, holder)));
        let player = &mut self.players[seat.index()];
        (player.opponent, player.left) = (Some(USUAL_OPPONENT.to_owned()), Some(cause));
        let mut table = self.table.boxed_clone();
        table.note_withdrawals(&self.players);
        self.table = table.into();
        // The wait for whoever else is to move goes on.
        let moved_ms = if self.mover() == Some(seat) { now } else { self.terms.moved_ms };
        self.moved(now);
        self.terms.moved_ms = moved_ms;
    }

    /// The person to move, if they keep somebody at another screen waiting. A running clock is patience enough.
    pub(crate) fn absent_mover(&self) -> Option<Seat> {
        let is_unhurried = self.deadline().is_none() && self.is_between_screens();
        self.mover()
            .filter(|&seat| is_unhurried && !self.is_computer(seat) && !self.connected.contains(&seat))
    }

    /// The seat that `person` could hand over, and from when.
    pub(crate) fn absentee(&self, person: &Person) -> Option<(Seat, Millis)> {
        let own = self.seats_of(person);
        let seat = self.absent_mover().filter(|seat| !own.is_empty() && !own.contains(seat))?;
        let least = if self.players.len() == 2 { DAY } else { ABSENCE.0 };
        let long = self.terms.longest_wait_ms.saturating_mul(PATIENCE).clamp(least, ABSENCE.1);
        Some((seat, self.terms.moved_ms.saturating_add(long)))
    }

    pub(crate) fn hand_over(&mut self, person: &Person, seat: Seat, now: Millis) -> Result<(), Refusal> {
        self.own_seat(person, None)?;
        self.require_playing()?;
        require(
            self.absentee(person).is_some_and(|(away, from)| away == seat && from <= now),
            Refusal::NotAbsent,
        )?;
        self.seat_stand_in(seat, Cause::Absence, now);
        Ok(())
    }

    pub(crate) fn unlist(&mut self, person: &Person, now: Millis) -> Result<(), Refusal> {
        require(self.terms.is_member(person), Refusal::Watching)?;
        if self.terms.challenge_to(person).is_some() {
            return self.decline(person, now);
        }
        let is_opposed = self.others(person).into_iter().any(|seat| self.claimant(seat).is_some());
        let is_playing = self.status() != Status::Over && !self.seats_of(person).is_empty();
        require(!(is_playing && is_opposed), Refusal::StillPlaying)?;
        // Nobody should take a seat opposite somebody who has gone.
        if is_playing && self.status() == Status::Waiting {
            self.terms.called_off = true;
            self.moved(now);
        }
        if self.terms.rematch_offer.is_some() && !self.seats_of(person).is_empty() {
            let _ = self.answer_rematch(person, false)?;
        }
        self.terms.unlisted.retain(|holder| !person.is(holder));
        self.terms.unlisted.extend_from_slice(person.holders());
        Ok(())
    }

    /// Puts another computer in a computer's seat: `adaptive` at its fitted strength, or a built-in level for
    /// a program that may not be run.
    pub fn replace_computer(&mut self, seat: Seat, name: Option<&str>, opponent: &OpponentSpec) {
        if self.is_computer(seat) {
            let Participant { name: shown, opponent: playing, .. } = &mut self.players[seat.index()];
            *playing = Some(opponent.to_string());
            if let Some(name) = name {
                name.clone_into(shown);
            }
            self.terms.holders[seat.index()].take_if(|_| opponent.program().is_none());
        }
    }
}
