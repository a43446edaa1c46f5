//! What the workshop must know about one game.

use std::ops::RangeInclusive;

use parlour_core::{Game, Options, Rng};

use crate::chances::Evidence;
use crate::grade::Grade;

/// Self-play of one game.
pub(crate) trait Practice: Game {
    /// Weighing a position costs more than playing a turn, so the fit weighs only one turn in this many.
    const TURNS_PER_SAMPLE: usize;
    /// How many actions may come before a puzzle.
    const PUZZLE_PLIES: RangeInclusive<usize>;

    /// The options that the chances are fitted over.
    fn variants() -> Vec<Options>;

    /// A sound turn from a small search.
    fn quick_turn(&self, rng: &mut Rng) -> Vec<Self::Action>;

    /// What the weights are fitted to, between two turns.
    fn evidence(&self) -> Evidence;

    /// The chances that a review of a long game would show there, with the weights that are compiled in.
    fn shown(&self) -> Vec<f64>;

    /// A solution, if the turn that begins here is a puzzle of the grade `wanted`.
    fn puzzle(&self, history: &[Self::Action], wanted: Grade) -> Option<Vec<Self::Action>>;
}
