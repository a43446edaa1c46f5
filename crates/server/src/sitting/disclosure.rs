//! Who may see what. While a game runs, its seed is shown to nobody, and a hand only to its holder.

use parlour_catalog::{AnyTable, AnyView};
use parlour_coach::CoachError;
use parlour_core::{Record, Seat};

use super::{Sitting, Status};
use crate::identity::Visitor;
use crate::problem::{Code, Problem, invalid};

impl Sitting {
    /// Whose view the visitor gets at `table`: their seat to move, or else the one that acted last.
    pub(super) fn viewpoint(&self, visitor: &Visitor, table: &dyn AnyTable) -> Option<Seat> {
        let to_move = table.to_move().seat().filter(|&seat| self.terms.holds(visitor, seat));
        to_move.or_else(|| {
            self.terms.seats_of(visitor).into_iter().rev().max_by_key(|&seat| table.last_decision(seat))
        })
    }

    /// The game after its first `ply` events and `then` some other actions. `seat` counts only after the end.
    pub(crate) fn view_at(
        &self,
        visitor: &Visitor,
        ply: usize,
        then: &str,
        seat: Option<Seat>,
    ) -> Result<Box<dyn AnyView>, Problem> {
        let mut table = self.table.boxed_clone();
        let length = table.open_history().len();
        Code::Invalid.unless(ply <= length, format_args!("this game has only {length} events"))?;
        if ply < length || !then.is_empty() {
            table.rewind(ply);
        }
        if !then.is_empty() {
            // Whether the referee accepts a tile would tell who holds it.
            self.require_no_secrets()?;
            table.apply_all(then).map_err(invalid)?;
        }
        Ok(match self.status() {
            Status::Over if seat.is_none() => table.open_view(),
            Status::Over => table.view(seat),
            _ => table.view(self.viewpoint(visitor, &*table)),
        })
    }

    /// The record, as far as anybody may have it.
    pub(crate) fn export(&self) -> Result<Record, Problem> {
        self.require_no_secrets()?;
        let mut record = self.table.record();
        record.players.clone_from(&self.players);
        record.seed = record.seed.filter(|_| self.status() == Status::Over);
        Ok(record)
    }

    /// The record for the coach, whose review of a running game is as good as a hint.
    pub(crate) fn record_to_study(&self) -> Result<Record, Problem> {
        let is_fair =
            self.status() == Status::Over || (self.terms.settings.hints && !self.is_between_screens());
        Code::Forbidden.unless(is_fair, "the coach can look at this game once it is over")?;
        self.export()
    }

    fn require_no_secrets(&self) -> Result<(), Problem> {
        let is_open = self.status() == Status::Over || !self.table.open_history().has_secrets();
        Code::Forbidden.unless(is_open, CoachError::Secret)
    }
}
