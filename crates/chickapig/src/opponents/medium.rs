//! A racer: it plans its whole turn, and pays no heed to the other player's chances.

use parlour_core::Rng;
use parlour_search::{Budget, Turn};

use crate::analysis::beam;
use crate::analysis::race::Race;
use crate::{Referee, Scene};

const WIDTH: usize = 32;

pub(super) fn best_turn(Scene(state): &Scene, budget: &mut Budget, _: &mut Rng) -> Turn<Referee> {
    beam::best_turn(&Race, WIDTH, state, budget)
}
