//! Small kindnesses between screens: a fixed word, and more time.

use parlour_core::Seat;

use crate::glance::Status;
use crate::person::Person;
use crate::refusal::{Refusal, require};
use crate::sitting::Sitting;
use crate::terms::{Gift, Reaction};

impl Sitting {
    pub(crate) fn react(&mut self, person: &Person, reaction: Reaction) -> Result<(), Refusal> {
        let seat = self.own_seat(person, None)?;
        self.terms.reactions.retain(|&(by, _)| by != seat);
        self.terms.reactions.push((seat, reaction));
        Ok(())
    }

    /// The seats at other screens to which `person` may give time.
    pub(crate) fn givable(&self, person: &Person) -> Vec<Seat> {
        let may_give = self.terms.settings.clock.is_some()
            && self.status() == Status::Playing
            && !self.seats_of(person).is_empty();
        self.others(person).into_iter().filter(|&seat| may_give && !self.is_computer(seat)).collect()
    }

    pub(crate) fn give_time(&mut self, person: &Person, to: Seat) -> Result<(), Refusal> {
        let by = self.own_seat(person, None)?;
        self.require_playing()?;
        require(self.givable(person).contains(&to), Refusal::NoClock)?;
        let (control, clock) =
            self.terms.settings.clock.zip(self.terms.clocks.get_mut(to.index())).ok_or(Refusal::NoClock)?;
        clock.add(control.gift_ms());
        let earlier =
            self.terms.gift.filter(|gift| (gift.by, gift.to) == (by, to)).map_or(0, |gift| gift.time_ms);
        self.terms.gift = Some(Gift { by, to, time_ms: earlier + control.gift_ms() });
        Ok(())
    }
}
