//! Judges that want to get on with scoring.

use parlour_core::Seat;

use super::beam::{Judge, WIN};
use super::routes::Routes;
use super::weights::Weights;
use crate::{Board, Referee, Square};

/// Idle turns before `hard` grows impatient, and those over which its impatience then grows.
const PATIENCE: i32 = 8;
const RAMP: i32 = 24;

/// Counts only the mover's own work left.
pub(super) struct Race;

impl Judge for Race {
    fn value(&self, state: &Referee, mover: Seat, [routes, _]: &[Routes; 2]) -> i32 {
        -work_left(state.board(), mover, routes, routes.is_shut_out())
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
fn distance_to_gate(square: Square, seat: Seat) -> i32 {
    let sideways = square.file().abs_diff(6).min(square.file().abs_diff(7));
    (sideways + Square::SIDE - 1 - square.seen_by(seat).rank()).saturating_sub(3) as i32
}

/// The learnt evaluation, mixed with more and more of one seat's [`Race`] while nobody scores. Against a
/// fortress every position looks alike to the weights, and the race shows the way in.
pub(super) struct Impatient<'a> {
    weights: &'a Weights,
    seat: Seat,
    /// From 0 to [`RAMP`].
    impatience: i32,
    work_at_start: i32,
}

impl<'a> Impatient<'a> {
    /// The judge for the turn in progress.
    pub(super) fn new(weights: &'a Weights, start: &Referee) -> Self {
        let seat = start.turn();
        let [routes, _] = Routes::of(start.board(), seat);
        // With no route in sight, waiting counts double.
        let waited = i32::from(start.idle_turns()) * if routes.is_shut_out() { 2 } else { 1 };
        let impatience = (waited - PATIENCE).clamp(0, RAMP);
        Self { weights, seat, impatience, work_at_start: work_left(start.board(), seat, &routes, true) }
    }

    fn mix(&self, learnt: i32, state: &Referee, mover: Seat, routes: &[Routes; 2]) -> i32 {
        if self.impatience == 0 || state.turns_to_stall() == 0 {
            return learnt;
        }
        let (routes, sign) = if mover == self.seat { (&routes[0], 1) } else { (&routes[1], -1) };
        let progress = self.work_at_start - work_left(state.board(), self.seat, routes, true);
        // An eighth of the learnt value always stays, to choose among equal ways of racing.
        let impatient = learnt / 8 + sign * 2 * progress;
        (learnt + (impatient - learnt) * self.impatience / RAMP).clamp(1 - WIN, WIN - 1)
    }
}

impl Judge for Impatient<'_> {
    fn value(&self, state: &Referee, mover: Seat, routes: &[Routes; 2]) -> i32 {
        self.mix(self.weights.value(state, mover, routes), state, mover, routes)
    }

    fn value_of_rolling(&self, state: &Referee, mover: Seat, routes: &[Routes; 2]) -> Option<i32> {
        Some(self.mix(self.weights.value_of_rolling(state, mover, routes)?, state, mover, routes))
    }
}
