//! A racer: it plans its whole turn, and pays no heed to the other player's chances.

use parlour_core::{Seat, Thinking};
use parlour_search::Budget;

use super::beam::{Beam, Judge};
use super::routes::Routes;
use crate::Referee;
use crate::referee::Moves;

const WIDTH: usize = 32;

pub(super) fn plan(state: &Referee, thinking: &Thinking) -> Moves {
    let mut budget = Budget::new(thinking, u64::MAX);
    Beam::new(&Race).endings(state, WIDTH, 1, &mut budget)[0].moves_from(state)
}

/// Counts the chickapigs left and the moves that they need.
struct Race;

impl Judge for Race {
    fn value(&self, state: &Referee, mover: Seat, [routes, _]: &[Routes; 2]) -> i32 {
        let work: i32 = routes.costs().iter().map(|&cost| 1000 + 100 * i32::from(cost)).sum();
        // With nothing better to do, haybales walk up the board, where stoppers are needed.
        let progress = state.board().haybales(mover).iter().map(|square| square.seen_by(mover).row().min(12));
        progress.sum::<usize>() as i32 - work
    }
}
