//! Who may see what. While a game runs, its seed is shown to nobody, and a hand only to its holder.

use parlour_catalog::AnyView;
use parlour_core::{Record, Seat};

use crate::glance::Status;
use crate::person::Person;
use crate::refusal::{Refusal, invalid, require};
use crate::sitting::Sitting;

/// How one screen keeps the people who share it from each other's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curtain {
    /// No hand shows.
    Down,
    /// This seat's person has said that only they are looking.
    LiftedBy(Seat),
    /// The client is sent the mover's hand, and must hide it itself.
    LeftToClient,
}

/// What one screen shows now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Screen {
    /// Whose view it has, of the game and of every earlier position; `None` for a spectator's.
    pub viewer: Option<Seat>,
    /// The seat whose person must lift the curtain before they can play.
    pub awaits: Option<Seat>,
    /// The curtain to ask with next time: it falls when the turn passes.
    pub curtain: Curtain,
}

impl Sitting {
    /// Whether people at `person`'s screen must keep something from each other. Whoever has left a seat there may
    /// still be looking.
    fn is_guarded(&self, person: &Person) -> bool {
        let leavers = self.terms.leavers.iter().filter(|(_, holder)| person.is(holder)).count();
        self.keeps_secrets() && self.seats_of(person).len() + leavers > 1
    }

    fn keeps_secrets(&self) -> bool {
        self.table.keeps_secrets() && !self.terms.called_off
    }

    /// [Whom the terminal plays as](crate::Terms::at_the_terminal). Where it could be wrong about whose hand it
    /// shows, it only watches: at other people's games, and where two of the machine's owners play each other.
    pub fn at_the_terminal(&self, owner: &Person) -> Person {
        let mut holders: Vec<_> = self.seats_of(owner).into_iter().map(|seat| self.holder(seat)).collect();
        holders.dedup();
        let is_in_doubt = !self.terms.is_member(owner) || holders.len() > 1;
        if is_in_doubt && self.keeps_secrets() {
            Person::default()
        } else {
            self.terms.at_the_terminal(owner)
        }
    }

    /// What `person`'s screen shows. Ask again after every change.
    pub fn screen(&self, person: &Person, curtain: Curtain) -> Screen {
        if curtain == Curtain::LeftToClient || !self.is_guarded(person) {
            return Screen { viewer: self.viewpoint(person, &*self.table), awaits: None, curtain };
        }
        let awaits = self.mover().filter(|&seat| self.holds(person, seat));
        match curtain {
            // The last player at a screen has nobody to pass it to.
            Curtain::LiftedBy(seat) if awaits == Some(seat) || self.seats_of(person) == [seat] => {
                Screen { viewer: Some(seat), awaits: None, curtain }
            }
            _ => Screen { viewer: None, awaits, curtain: Curtain::Down },
        }
    }

    /// The game after its first `ply` events and `then` some other actions.
    ///
    /// After the end anybody may have any `seat`'s view, and by default sees everything. Before it, a shared
    /// screen with secrets has the view of the `seat` that it names, and by default a spectator's.
    pub fn view_at(
        &self,
        person: &Person,
        ply: usize,
        then: &str,
        seat: Option<Seat>,
    ) -> Result<Box<dyn AnyView>, Refusal> {
        let (mut table, length) = (self.table.boxed_clone(), self.ply());
        if ply > length {
            return Err(invalid(format_args!("this game has only {length} events")));
        }
        if ply < length || !then.is_empty() {
            table.rewind(ply);
        }
        if !then.is_empty() {
            // Whether the referee accepts a tile would tell who holds it.
            require(!self.keeps_secrets(), Refusal::Secret)?;
            table.apply_all(then).map_err(invalid)?;
        }
        Ok(match self.status() {
            Status::Over if seat.is_none() => table.open_view(),
            Status::Over => table.view(seat),
            _ if self.is_guarded(person) => table.view(seat.filter(|&seat| self.holds(person, seat))),
            _ => table.view(self.viewpoint(person, &*table)),
        })
    }

    /// The record, as far as anybody may have it.
    pub fn export(&self) -> Result<Record, Refusal> {
        require(!self.keeps_secrets(), Refusal::Secret)?;
        let mut record = self.record();
        record.seed = record.seed.filter(|_| self.status() == Status::Over);
        Ok(record)
    }

    pub(crate) fn take_hint(&mut self, person: &Person) -> Result<(), Refusal> {
        let seat = self.own_seat(person, None)?;
        require(self.terms.settings.hints, Refusal::HintsOff)?;
        self.require_playing()?;
        require(self.mover() == Some(seat), Refusal::NoHintNow)?;
        // At a real table, a seat also enters its roll, and moves with tiles that nobody has entered.
        let view = self.table.view(Some(seat));
        require(view.seat() == Some(seat) && view.to_move().seat() == Some(seat), Refusal::NoHintNow)?;
        self.terms.helped = true;
        Ok(())
    }

    /// The coach's review of a running game is as good as a hint.
    pub(crate) fn study(&mut self, person: &Person) -> Result<(), Refusal> {
        if self.status() != Status::Over {
            require(self.terms.settings.hints && !self.is_between_screens(), Refusal::NotYetStudied)?;
            require(!self.keeps_secrets(), Refusal::Secret)?;
            self.terms.helped |= self.terms.is_member(person);
        }
        Ok(())
    }
}
