//! Measures of the race alone, with no heed to the other player's chances.

use parlour_core::Seat;

use super::judge::{Case, Judge, Verdict};
use super::routes::Routes;
use crate::{Board, Square};

/// Counts only the mover's own work left.
pub(crate) struct Race;

impl Judge for Race {
    fn judge(&self, cases: &[Case], mut take: impl FnMut(Verdict)) {
        for case in cases {
            let [routes, _] = &Routes::of(case.state.board(), case.mover);
            let value = -work_left(case.state.board(), case.mover, routes, routes.is_shut_out());
            take(Verdict { value, claim: value + case.promise(routes) });
        }
    }
}

/// The chickapigs left and the moves that they need, the nearest above all. A `siege` wants stoppers, so
/// it draws the two nearest haybales to the gate.
pub(crate) fn work_left(board: &Board, seat: Seat, routes: &Routes, siege: bool) -> i32 {
    let nearest = routes.costs()[0];
    let moves: i32 = routes.costs().iter().map(|&cost| 2000 + 100 * i32::from(cost)).sum();
    let mut distances: [_; 4] = std::array::from_fn(|i| distance_to_gate(board.haybales(seat)[i], seat));
    distances.sort_unstable();
    let pull = if siege { 25 } else { 2 };
    moves + 50 * i32::from(nearest) + pull * (2 * distances[0] + distances[1])
}

/// Steps to the squares that a stopper is likely to be wanted near.
pub(crate) fn distance_to_gate(square: Square, seat: Seat) -> i32 {
    let sideways = square.file().abs_diff(6).min(square.file().abs_diff(7));
    (sideways + Square::SIDE - 1 - square.seen_by(seat).rank()).saturating_sub(3) as i32
}
