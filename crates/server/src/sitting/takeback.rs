//! Going back: at once within a turn or with nobody to ask, and otherwise by consent.

use parlour_core::Seat;
use serde::{Deserialize, Serialize};

use super::{Sitting, Status};
use crate::identity::Visitor;
use crate::problem::{Code, Problem, illegal};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Manner {
    Turn,
    Now,
    Ask,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Offer {
    seat: Seat,
    ply: usize,
    waiting: Vec<Seat>,
}

impl Sitting {
    /// How the visitor could go back to their last decision.
    pub(super) fn plan_takeback(&self, visitor: &Visitor) -> Result<(Manner, Offer), Problem> {
        self.own_seat(visitor, None)?;
        let decisions = self.terms.seats_of(visitor).into_iter();
        let latest = decisions.filter_map(|seat| Some((self.table.last_decision(seat)?, seat))).max();
        let (ply, seat) = latest.ok_or_else(|| illegal("you have nothing to take back"))?;
        let waiting = self.people().filter(|&other| !self.terms.holds(visitor, other)).collect();
        let offer = Offer { seat, ply, waiting };

        let history = self.table.open_history();
        if self.status() == Status::Over {
            // The end gave away the seed, which foretells the dice and the draws.
            let may_go_on = offer.waiting.is_empty() && !history.events().any(|event| event.chance);
            Code::Illegal.unless(may_go_on && self.table.concession().is_none(), "the game is over")?;
        } else {
            self.require_playing()?;
            if ply + 1 == history.len() && self.table.to_move().seat() == Some(seat) {
                return Ok((Manner::Turn, offer));
            }
        }
        Code::Forbidden.unless(self.terms.settings.takebacks, "takebacks are off at this table")?;
        self.require_no_draw_since(ply)?;
        Ok((if offer.waiting.is_empty() { Manner::Now } else { Manner::Ask }, offer))
    }

    fn require_no_draw_since(&self, ply: usize) -> Result<(), Problem> {
        let drawn =
            self.is_between_people() && self.table.open_history().since(ply).any(|event| event.secret);
        Code::Illegal.unless(!drawn, "tiles have been drawn since, so that turn must stand")
    }

    pub(crate) fn take_back(&mut self, visitor: &Visitor) -> Result<(), Problem> {
        match self.plan_takeback(visitor)? {
            (Manner::Ask, offer) => {
                Code::Illegal.unless(self.terms.offer.is_none(), "a takeback has already been asked for")?;
                self.terms.offer = Some(offer);
                Ok(())
            }
            (_, offer) => self.go_back(offer.ply),
        }
    }

    pub(crate) fn answer(
        &mut self,
        visitor: &Visitor,
        accept: bool,
        ply: Option<usize>,
    ) -> Result<(), Problem> {
        self.own_seat(visitor, None)?;
        let mut offer = self.terms.offer.take().ok_or_else(|| illegal("nobody is asking for a takeback"))?;
        Code::Stale
            .unless(ply.is_none_or(|ply| ply == offer.ply), "another takeback is being asked for now")?;
        if !accept {
            return Ok(());
        }
        let asked = offer.waiting.len();
        offer.waiting.retain(|&seat| !self.terms.holds(visitor, seat));
        Code::Forbidden.unless(offer.waiting.len() < asked, "it is for the others to agree")?;
        if offer.waiting.is_empty() {
            // The terminal may have played on since the offer was made.
            self.require_playing()?;
            self.require_no_draw_since(offer.ply)?;
            return self.go_back(offer.ply);
        }
        self.terms.offer = Some(offer);
        Ok(())
    }

    fn go_back(&mut self, ply: usize) -> Result<(), Problem> {
        self.terms.rematch = None;
        self.change_table(|table| {
            table.rewind(ply);
            table.settle();
            Ok(())
        })
    }
}
