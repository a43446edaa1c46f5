//! The workshop of one game, with its type erased.

use std::io::{self, Write};

use super::calibration::{self, Tenth};
use super::mining;
use crate::practice::Practice;

/// The workshop of one game.
#[non_exhaustive]
pub struct Workshop {
    /// The game's name in the catalog.
    pub game: &'static str,
    /// The text of the game's `weights.txt`, fitted on this many games.
    pub fit: fn(u64) -> String,
    /// How a review's chances come true in this many other games, at one in this many of their turns.
    pub check: fn(u64, usize) -> [Tenth; 10],
    /// Writes lines for the game's `puzzles.txt`: this many of each grade, from the games of this seed on.
    pub mine: fn(usize, u64, &mut dyn Write) -> io::Result<()>,
}

impl Workshop {
    pub(crate) fn new<G: Practice>() -> Self {
        Self {
            game: G::NAME,
            fit: calibration::weights::<G>,
            check: calibration::check::<G>,
            mine: mining::run::<G>,
        }
    }
}
