//! Self-play that fits the winning chances and mines the puzzles. `examples/workshop.rs` is its command.

mod calibration;
mod mining;

use std::io::{self, Write};

use parlour_chickapig::Chickapig;
use parlour_four::Four;
use parlour_qwirkle::Qwirkle;

pub use calibration::{Calibration, Tenth};

use crate::error::CoachError;
use crate::practice::Practice;

/// The workshop of one game.
pub struct Workshop {
    game: &'static str,
    calibrate: fn(u64, u64) -> Calibration,
    mine: fn(usize, u64, &mut dyn Write) -> io::Result<()>,
}

impl Workshop {
    fn new<G: Practice>() -> Self {
        Self { game: G::NAME, calibrate: calibration::run::<G>, mine: mining::run::<G> }
    }

    /// The workshop of the game with this name.
    pub fn of(game: &str) -> Result<Self, CoachError> {
        let name = parlour_catalog::game(game)?.name();
        let all = [Self::new::<Chickapig>(), Self::new::<Qwirkle>(), Self::new::<Four>()];
        all.into_iter().find(|workshop| workshop.game == name).ok_or(CoachError::Unsupported)
    }

    /// The game's name in the catalog.
    pub fn game(&self) -> &'static str {
        self.game
    }

    /// Fits the weights on `fit` games, and checks them on `check` others.
    pub fn calibrate(&self, fit: u64, check: u64) -> Calibration {
        (self.calibrate)(fit, check)
    }

    /// Writes lines for the game's `puzzles.txt`: `count` of each grade, from the games of `first_seed` on.
    pub fn mine(&self, count: usize, first_seed: u64, bank: &mut dyn Write) -> io::Result<()> {
        (self.mine)(count, first_seed, bank)
    }
}
