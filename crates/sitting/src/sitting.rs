//! The sitting itself, and the questions that all its manners ask.

use std::sync::Arc;

use parlour_catalog::{AnyTable, OpponentSpec};
use parlour_core::{Cause, Participant, PlayError, Record, Seat};

use crate::clock::Millis;
use crate::glance::{Glance, Status};
use crate::person::{Holder, Person};
use crate::refusal::{Refusal, require};
use crate::terms::Terms;

/// A game, with who sits where and on what terms. A copy is cheap, so a driver can change one, store it, and
/// only then let it stand.
#[derive(Clone)]
pub struct Sitting {
    pub(crate) table: Arc<dyn AnyTable>,
    pub(crate) players: Vec<Participant>,
    pub(crate) terms: Terms,
    /// Where no outside program is run, its seat is played by its holder.
    pub(crate) runs_programs: bool,
    /// The seats whose people are at the table now. They are not absent, however long they think.
    pub(crate) connected: Vec<Seat>,
}

impl Sitting {
    /// A sitting as it was stored. `terms` must [fit](Terms::fit) the table, and `players` too.
    pub fn restore(
        mut table: Box<dyn AnyTable>,
        players: Vec<Participant>,
        terms: Terms,
    ) -> Result<Self, Refusal> {
        let fits = players.len() == table.seats() && terms.fit(table.seats());
        require(fits, Refusal::Invalid("its seats and its players differ in number".to_owned()))?;
        table.settle();
        table.note_withdrawals(&players);
        let sitting =
            Self { table: table.into(), players, terms, runs_programs: false, connected: Vec::new() };
        if sitting.players.iter().any(|player| player.opponent.is_some()) {
            sitting.require_no_real_table()?;
        }
        Ok(sitting)
    }

    /// A computer cannot play tiles that nobody has entered.
    pub(crate) fn require_no_real_table(&self) -> Result<(), Refusal> {
        require(
            self.table.real_table().is_none(),
            Refusal::Invalid("only people play at a real table".to_owned()),
        )
    }

    /// The same sitting for a driver that runs outside programs, whose seats then count as computers'.
    #[must_use]
    pub fn running_programs(self) -> Self {
        Self { runs_programs: true, ..self }
    }

    /// The game, secrets included: for storing it, and for its computers' views. People get a
    /// [`state`](Self::state).
    pub fn table(&self) -> &Arc<dyn AnyTable> {
        &self.table
    }

    /// Who sits where.
    pub fn players(&self) -> &[Participant] {
        &self.players
    }

    /// What is stored beside the game.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The whole record, secrets included, for storing. People get an [`export`](Self::export).
    pub fn record(&self) -> Record {
        let mut record = self.table.record();
        record.id.clone_from(&self.terms.record_id);
        record.players.clone_from(&self.players);
        record
    }

    /// How far the table has come.
    pub fn status(&self) -> Status {
        self.terms.status(&self.players, self.table.to_move().seat())
    }

    /// How the table stands for `person`.
    pub fn glance(&self, person: &Person) -> Glance {
        self.terms.glance(&self.players, self.table.to_move().seat(), person)
    }

    /// The seat that is awaited, if the game runs.
    pub fn mover(&self) -> Option<Seat> {
        self.table.to_move().seat().filter(|_| self.status() == Status::Playing)
    }

    /// The computer that plays `seat`.
    pub fn opponent(&self, seat: Seat) -> Option<OpponentSpec> {
        OpponentSpec::of(self.players.get(seat.index())?).filter(|_| self.is_computer(seat))
    }

    /// The computer that should be thinking now.
    pub fn computer_to_move(&self) -> Option<(Seat, OpponentSpec)> {
        let seat = self.mover().filter(|_| !self.terms.paused)?;
        Some((seat, self.opponent(seat)?))
    }

    /// The seats that `person` plays.
    pub fn seats_of(&self, person: &Person) -> Vec<Seat> {
        self.seats().filter(|&seat| self.holds(person, seat)).collect()
    }

    /// Whether one person could consult the coach out of another's sight.
    pub fn is_between_screens(&self) -> bool {
        let mut holders =
            self.people().filter(|&seat| !self.is_by_link(seat)).map(|seat| self.claimant(seat));
        let first = holders.next().flatten();
        holders.any(|holder| holder.is_none() || holder != first)
    }

    /// Whether the computers should play on while nobody looks, so that somebody's list can show their turn.
    pub(crate) fn plays_on_unwatched(&self) -> bool {
        self.is_between_screens() || (!self.terms.leavers.is_empty() && self.people().next().is_some())
    }

    /// Whether one person could have brought about any position here, as at an analysis board.
    pub fn is_steered(&self) -> bool {
        !self.is_between_screens() && (self.terms.practice || self.people().count() > 1)
    }

    /// Whether this is `person`'s table, with nobody else to ask.
    pub fn is_private_to(&self, person: &Person) -> bool {
        self.terms.is_member(person) && self.others(person).is_empty()
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.players.len())
    }

    pub(crate) fn is_computer(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(|player| player.opponent.is_some())
            && (self.runs_programs || self.terms.holder(seat).is_none())
    }

    pub(crate) fn holder(&self, seat: Seat) -> Option<&Holder> {
        self.terms.holder(seat).filter(|_| !self.is_computer(seat))
    }

    pub(crate) fn holds(&self, person: &Person, seat: Seat) -> bool {
        self.holder(seat).is_some_and(|holder| person.is(holder))
    }

    /// Whose a seat is, also while it is lent to a computer.
    pub(crate) fn claimant(&self, seat: Seat) -> Option<&Holder> {
        self.holder(seat).or_else(|| self.terms.lender(&self.players, seat))
    }

    /// The seats of people, open and lent ones included.
    pub(crate) fn people(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| !self.is_computer(seat) || self.claimant(seat).is_some())
    }

    pub(crate) fn is_by_link(&self, seat: Seat) -> bool {
        self.holder(seat).is_some_and(Holder::is_by_link)
    }

    /// The people who are at another screen than `person`'s, and so can be asked.
    pub(crate) fn others(&self, person: &Person) -> Vec<Seat> {
        let is_here = |holder: &Holder| person.is(holder) || holder.is_by_link();
        self.people().filter(|&seat| !self.claimant(seat).is_some_and(is_here)).collect()
    }

    /// Whether several people play or have played, at one screen or at several.
    pub(crate) fn is_between_people(&self) -> bool {
        self.people().count() + self.terms.leavers.len() > 1
    }

    /// Whose view `person` has at `table`: their seat to move, or else the one that acted last.
    pub(crate) fn viewpoint(&self, person: &Person, table: &dyn AnyTable) -> Option<Seat> {
        let to_move = table.to_move().seat().filter(|&seat| self.holds(person, seat));
        to_move
            .or_else(|| self.seats_of(person).into_iter().rev().max_by_key(|&seat| table.last_decision(seat)))
    }

    /// The seat that `person` names, or else their viewpoint.
    pub(crate) fn own_seat(&self, person: &Person, named: Option<Seat>) -> Result<Seat, Refusal> {
        let seat = named.or_else(|| self.viewpoint(person, &*self.table)).ok_or(Refusal::Watching)?;
        require(self.holds(person, seat), Refusal::NotYourSeat).map(|()| seat)
    }

    pub(crate) fn require_unfinished(&self) -> Result<(), Refusal> {
        require(!self.terms.called_off, Refusal::CalledOff)?;
        require(self.status() != Status::Over, PlayError::Over.into())
    }

    pub(crate) fn require_playing(&self) -> Result<(), Refusal> {
        self.require_unfinished()?;
        require(self.status() == Status::Playing, Refusal::Waiting)
    }

    pub(crate) fn ply(&self) -> usize {
        self.table.open_history().len()
    }

    /// Changes a copy of the table, and keeps it if all went well.
    pub(crate) fn change_table(
        &mut self,
        change: impl FnOnce(&mut dyn AnyTable) -> Result<(), PlayError>,
    ) -> Result<(), PlayError> {
        let mut table = self.table.boxed_clone();
        change(&mut *table)?;
        (self.table, self.terms.position_seq) = (table.into(), None);
        Ok(())
    }

    /// The position or the seating has changed: that ends any offer, and the right clock runs.
    pub(crate) fn moved(&mut self, now: Millis) {
        (self.terms.offer, self.terms.declined, self.terms.moved_ms) = (None, None, now);
        self.terms.gift = None;
        if self.status() == Status::Over {
            self.finish();
        }
        self.run_clock(now);
    }

    /// A lent seat's result is its person's, and an end that can come while somebody is away waits to be seen.
    fn finish(&mut self) {
        for seat in self.seats() {
            self.give_back(seat);
        }
        self.terms.challenged.clear();
        let is_on_time = self.table.concession().is_some_and(|concession| concession.cause == Cause::Time);
        if is_on_time || self.plays_on_unwatched() {
            self.terms.unseen = self.terms.holders.iter().flatten().cloned().collect();
        }
    }

    /// Gives a lent seat back to its person.
    pub(crate) fn give_back(&mut self, seat: Seat) {
        if let Some(holder) = self.terms.lender(&self.players, seat).cloned() {
            self.terms.holders[seat.index()] = Some(holder);
            self.terms.leavers.retain(|&(left, _)| left != seat);
            let player = &mut self.players[seat.index()];
            (player.opponent, player.left) = (None, None);
        }
    }

    /// Lets the mover's clock run from `now`, if it is not running, and stops all others.
    pub fn run_clock(&mut self, now: Millis) {
        let running = self.mover().filter(|&seat| !self.is_computer(seat));
        for (seat, clock) in self.seats().zip(&mut self.terms.clocks) {
            if running == Some(seat) { clock.run(now) } else { clock.stop(now) }
        }
    }

    pub(crate) fn stop_clocks(&mut self, now: Millis) {
        self.terms.clocks.iter_mut().for_each(|clock| clock.stop(now));
    }
}
