//! A racer: it plans its whole turn, and pays no heed to the other player's chances.

use parlour_search::Budget;

use super::beam::Beam;
use super::race::Race;
use crate::Referee;
use crate::referee::Moves;

const WIDTH: usize = 32;

pub(super) fn best_turn(state: &Referee, budget: &mut Budget) -> Moves {
    Beam::new(&Race).endings(state, WIDTH, 1, budget)[0].moves_from(state)
}
