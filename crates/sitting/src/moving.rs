//! Taking a game to another house, such as from the static site to a server.

use parlour_core::{Record, Seat};
use serde::{Deserialize, Serialize};

use crate::clock::{Clock, Millis};
use crate::glance::Status;
use crate::person::{Holder, Person};
use crate::refusal::{Refusal, invalid};
use crate::sitting::Sitting;
use crate::terms::{Settings, Terms};

/// The terms that go with a record. They name nobody. This is a stored format: add only fields with defaults.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Luggage {
    settings: Settings,
    helped: bool,
    /// Whether its result is yet to count. One that has counted travels apart from its game.
    counts: bool,
    called_off: bool,
    /// By seat, if there are clocks.
    left_ms: Vec<Millis>,
}

impl Sitting {
    /// All of the game, if it is `person`'s to take: that is, unless it still runs with somebody else.
    pub fn pack(&self, person: &Person, now: Millis) -> Option<(Record, Luggage)> {
        let (terms, is_over) = (&self.terms, self.status() == Status::Over);
        let mut record = self.record();
        record.seed = record.seed.filter(|_| is_over);
        let luggage = Luggage {
            settings: terms.settings,
            helped: terms.helped,
            counts: !is_over && !terms.practice && terms.leavers.is_empty(),
            called_off: terms.called_off,
            left_ms: terms.clocks.iter().map(|clock| clock.left(now)).collect(),
        };
        (is_over || self.is_private_to(person)).then_some((record, luggage))
    }

    /// A packed game, at `host`'s screen. Its clocks stand until the next action.
    pub fn unpack(record: Record, luggage: &Luggage, host: &Holder, now: Millis) -> Result<Self, Refusal> {
        let id = record.id.clone();
        let Self { table, players, .. } = Self::of_record(record, host, now)?;
        let terms = Terms::at_one_screen(table.game_name(), &players, host, luggage.settings);
        let mut sitting = Self::begin(table.boxed_clone(), players, terms, now)?.copy_of(id);
        let terms = &mut sitting.terms;
        (terms.helped, terms.called_off, terms.first_ply) = (luggage.helped, luggage.called_off, 0);
        terms.practice = !luggage.counts || table.winners().is_some();
        if luggage.left_ms.len() != terms.clocks.len() {
            return Err(invalid("its clocks and its seats differ in number"));
        }
        let clocks = luggage.left_ms.iter().zip(Seat::all(table.seats()));
        terms.clocks = clocks
            .map(|(&left_ms, seat)| Clock::showing(left_ms, table.last_decision(seat).is_some()))
            .collect();
        Ok(sitting)
    }
}
