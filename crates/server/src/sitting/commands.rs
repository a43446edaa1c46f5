//! What players may do at a table.

use parlour_catalog::Adaptive;
use parlour_core::{Cause, Concession, PlayError, Seat};

use super::setup::person;
use super::{Sitting, Status, Terms};
use crate::identity::Visitor;
use crate::limits;
use crate::problem::{Code, Problem, illegal, invalid};

impl Sitting {
    pub(crate) fn act(&mut self, visitor: &Visitor, action: &str) -> Result<(), Problem> {
        let seat = self.own_seat(visitor, None)?;
        self.require_playing()?;
        self.play(seat, action).map_err(illegal)
    }

    pub(crate) fn play(&mut self, seat: Seat, action: &str) -> Result<(), PlayError> {
        self.change_table(|table| table.play(seat, action))?;
        if self.table.to_move().seat().is_some_and(|next| next != seat) {
            self.punch_clock(seat);
        }
        Ok(())
    }

    pub(crate) fn sit(
        &mut self,
        visitor: &Visitor,
        name: Option<&str>,
        wanted: Option<Seat>,
    ) -> Result<(), Problem> {
        let seat =
            self.seats().find(|&seat| self.is_open(seat) && wanted.is_none_or(|wanted| wanted == seat));
        let seat = seat.ok_or_else(|| illegal("that seat is not open, but you can watch"))?;
        self.terms.holders[seat.index()] = Some(visitor.key()?.clone());
        self.players[seat.index()] = person(name, seat)?;
        Ok(())
    }

    pub(crate) fn resign(&mut self, visitor: &Visitor, seat: Option<Seat>) -> Result<(), Problem> {
        let seat = self.own_seat(visitor, seat)?;
        self.require_playing()?;
        self.concede(Concession::new(seat, Cause::Resignation, ""))
    }

    pub(crate) fn concede(&mut self, concession: Concession) -> Result<(), Problem> {
        self.change_table(|table| table.concede(concession)).map_err(illegal)
    }

    pub(crate) fn pace(
        &mut self,
        visitor: &Visitor,
        pace_ms: Option<u64>,
        paused: Option<bool>,
    ) -> Result<(), Problem> {
        Code::Forbidden
            .unless(self.is_private_to(visitor), "only the host sets the pace, if nobody else plays")?;
        self.terms.settings.pace_ms = checked_pace(pace_ms.unwrap_or(self.terms.settings.pace_ms))?;
        self.terms.paused = paused.unwrap_or(self.terms.paused);
        Ok(())
    }

    /// A new game for the same players.
    pub(crate) fn rematch(&self, visitor: &Visitor, rotate: bool, seed: u64) -> Result<Self, Problem> {
        Code::Forbidden.unless(self.terms.is_member(visitor), "only the players can ask for a rematch")?;
        let is_time = self.status() == Status::Over || self.is_private_to(visitor);
        Code::Illegal.unless(is_time, "finish this game first, or resign")?;
        let game = parlour_catalog::game(self.table.game_name()).map_err(invalid)?;
        let mut table = game.table(self.table.options(), seed).map_err(invalid)?;
        table.settle();
        let (mut players, mut holders) = (self.players.clone(), self.terms.holders.clone());
        Adaptive::unfit(&mut players);
        players.rotate_left(rotate.into());
        holders.rotate_left(rotate.into());
        let terms = Terms::new(self.terms.host.clone(), holders, self.terms.settings);
        let mut next = Self { table: table.into(), players, terms };
        next.forget_programs();
        Ok(next)
    }

    /// The seat that the visitor names, or else the one whose view they have.
    pub(crate) fn own_seat(&self, visitor: &Visitor, named: Option<Seat>) -> Result<Seat, Problem> {
        let seat = named.or_else(|| self.viewpoint(visitor, &*self.table));
        let seat = seat.ok_or_else(|| Code::Forbidden.because("you are only watching this game"))?;
        Code::Forbidden.unless(self.terms.holds(visitor, seat), "that is not your seat")?;
        Ok(seat)
    }

    pub(crate) fn require_playing(&self) -> Result<(), Problem> {
        match self.status() {
            Status::Playing => Ok(()),
            Status::Waiting => Err(illegal("the game starts when every seat is taken")),
            Status::Over => Err(illegal(PlayError::Over)),
        }
    }
}

pub(super) fn checked_pace(pace_ms: u64) -> Result<u64, Problem> {
    Code::Invalid
        .unless(pace_ms <= limits::PACE_MS, format_args!("pace_ms may be up to {}", limits::PACE_MS))?;
    Ok(pace_ms)
}
