//! Measures of the race alone, with no heed to the other player's chances.

use parlour_core::Seat;

use super::judge::{Case, Judge, Verdict, WIN};
use super::routes::Routes;
use crate::{Board, Referee, Square};

/// Counts only the mover's own work left.
pub(crate) struct Race;

impl Judge for Race {
    fn verdict(&self, case: Case) -> Verdict {
        let routes = &case.routes[0];
        let value = -work_left(case.state.board(), case.mover, routes, routes.is_shut_out());
        Verdict { value, claim: value + case.promise() }
    }
}

/// The chickapigs left and the moves that they need, the nearest above all. A `siege` wants stoppers, so
/// it draws the two nearest haybales to the gate.
fn work_left(board: &Board, seat: Seat, routes: &Routes, siege: bool) -> i32 {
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

/// The most impatience: the race has all but replaced the learnt values.
pub(crate) const FRANTIC: i32 = 24;

/// Mixes learnt values with one seat's progress in the race. Where every position before a fortress looks
/// alike to an evaluation, the race shows the way in.
pub(crate) struct Impatience {
    seat: Seat,
    /// From 0 to [`FRANTIC`].
    pub(crate) degree: i32,
    work_at_start: i32,
}

impl Impatience {
    /// For the turn in progress.
    pub(crate) fn new(start: &Referee, degree: i32) -> Self {
        let (seat, board) = (start.turn(), start.board());
        let work_at_start = work_left(board, seat, &Routes::of(board, seat)[0], true);
        Self { seat, degree: degree.clamp(0, FRANTIC), work_at_start }
    }

    pub(crate) fn mix(&self, learnt: i32, case: Case) -> i32 {
        if self.degree == 0 || case.state.turns_to_stall() == 0 {
            return learnt;
        }
        let (routes, sign) =
            if case.mover == self.seat { (&case.routes[0], 1) } else { (&case.routes[1], -1) };
        let progress = self.work_at_start - work_left(case.state.board(), self.seat, routes, true);
        // An eighth of the learnt value always stays, to choose among equal ways of racing.
        let impatient = learnt / 8 + sign * 2 * progress;
        (learnt + (impatient - learnt) * self.degree / FRANTIC).clamp(1 - WIN, WIN - 1)
    }
}
