//! A stored game, as whoever is at the terminal has it.

use parlour_core::Seat;
use parlour_sitting::{Curtain, Person, Sitting, Student};
use parlour_store::{Bookmark, GameId, Store, StoreError};

/// A stored sitting, and whom the terminal is at it.
pub struct StoredGame {
    /// The sitting, in which outside programs count as computers.
    pub sitting: Sitting,
    /// Whoever is at the terminal.
    pub person: Person,
    /// What the next save needs.
    pub bookmark: Bookmark,
    pub(crate) table_id: String,
}

impl StoredGame {
    /// The game numbered `id`.
    pub fn load(id: GameId, store: &mut Store) -> Result<Self, StoreError> {
        let seated = store.sitting(id)?;
        let person = seated.sitting.at_the_terminal(&store.owner()?);
        Ok(Self {
            sitting: seated.sitting.running_programs(),
            person,
            bookmark: seated.bookmark,
            table_id: seated.table_id,
        })
    }

    /// Their part in it, if a review of it goes into their notebook.
    pub fn student(&self) -> Option<Student> {
        self.sitting.student(&self.person)
    }

    /// Whose eyes the game is looked back on with.
    pub fn viewer(&self) -> Option<Seat> {
        if self.sitting.table().keeps_secrets() {
            self.sitting.screen(&self.person, Curtain::Down).viewer
        } else {
            self.sitting.seats_of(&self.person).first().copied()
        }
    }
}
