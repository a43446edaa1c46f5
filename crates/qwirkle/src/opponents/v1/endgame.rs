//! The search to the end of the game, once no tile is hidden. It grows ever wider, until no turn is left out
//! or the budget ends.

use parlour_search::Budget;

use super::minimax::{Minimax, Window};
use crate::Qwirkle;
use crate::analysis::evaluation::shortlist;
use crate::analysis::weights::Weights;
use crate::turn::Turn;

/// More turns than any game has left once its bag is empty, unless UNDO brings tiles back.
const TO_THE_END: usize = 64;

/// The best turn of the seat that plays.
pub(super) fn best_turn(state: &Qwirkle, budget: &mut Budget) -> Option<Turn> {
    let mut minimax = Minimax::new(state.seat, Weights::tuned_for(state.settings), budget);
    let mut best = *shortlist(state, 1).candidates.first()?;
    minimax.width = 1;
    loop {
        let list = shortlist(state, 8 * minimax.width);
        minimax.approximate = list.seen > list.candidates.len();
        // The favourite goes first, so a turn that beats it is better even if the pass is cut short.
        let (favourite, mut alpha) = (best, f32::NEG_INFINITY);
        let others = list.candidates.into_iter().filter(|other| other.turn != favourite.turn);
        for candidate in std::iter::once(favourite).chain(others) {
            let value = minimax.value_after(state, &candidate, Window::new(TO_THE_END, alpha));
            if !minimax.budget.spend(1) {
                return Some(best.turn);
            }
            if value > alpha {
                (best, alpha) = (candidate, value);
            }
        }
        if !minimax.widen() {
            return Some(best.turn);
        }
    }
}
