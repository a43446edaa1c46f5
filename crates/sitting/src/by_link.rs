//! Playing with no server: each person has a copy of the game, and sends it to the other after their turn.
//!
//! The other's seat is held by nobody who could be asked or waited for, so the table is otherwise a private one.

use parlour_core::{Record, Seat};

use crate::clock::Millis;
use crate::glance::Status;
use crate::person::Holder;
use crate::refusal::{Refusal, invalid, require};
use crate::sitting::Sitting;

impl Sitting {
    /// A record that came in a link. `host` plays `seat`, if the link names one. Otherwise a game that runs is
    /// theirs to play on, and one that is over is other people's.
    pub fn of_link(record: Record, host: &Holder, seat: Option<Seat>, now: Millis) -> Result<Self, Refusal> {
        let mut sitting = Self::of_record(record, host, now)?;
        if seat.is_none() && sitting.status() != Status::Over {
            return Ok(sitting);
        }
        require(
            seat.is_none_or(|seat| sitting.holder(seat).is_some()),
            invalid("the link names no person's seat"),
        )?;
        sitting.seat_by_link(&sitting.people().filter(|&other| Some(other) != seat).collect::<Vec<_>>())?;
        Ok(sitting)
    }

    /// Nothing can be agreed by link, so there are no takebacks and no hints.
    pub(crate) fn seat_by_link(&mut self, seats: &[Seat]) -> Result<(), Refusal> {
        if seats.is_empty() {
            return Ok(());
        }
        if self.status() != Status::Over {
            require(!self.table.traits().hides_things, invalid("a link would show every hand"))?;
            require(self.terms.clocks.is_empty(), invalid("a game by link cannot have a clock"))?;
            let is_a_pair = self.players.len() == 2 && self.people().count() == 2 && seats.len() == 1;
            require(
                is_a_pair && self.status() == Status::Playing,
                invalid("a game by link is between you and one friend"),
            )?;
        }
        for (_, holder) in self.seats().zip(&mut self.terms.holders).filter(|(seat, _)| seats.contains(seat))
        {
            *holder = holder.as_ref().map(|_| Holder::by_link());
        }
        (self.terms.settings.takebacks, self.terms.settings.hints) = (false, false);
        Ok(())
    }

    /// The seats of people who are never at this table.
    pub(crate) fn seats_by_link(&self) -> Vec<Seat> {
        self.seats().filter(|&seat| self.is_by_link(seat)).collect()
    }
}
