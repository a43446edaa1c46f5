//! One greedy move at a time.

use parlour_core::{Bot, Seat, Thinking, View};

use crate::{Action, Board, Chickapig, Direction, Kind, Square};

/// Scores if it can, or else lines a chickapig up with the goal, or else brings one nearer. It never looks
/// at the other player's chances.
pub(super) struct Easy;

impl Bot<Chickapig> for Easy {
    fn choose(&mut self, view: &View<Chickapig>, thinking: &mut Thinking) -> Action {
        let (state, seat) = (&view.scene.0, view.scene.turn());
        let mut actions = view.legal.clone();
        thinking.rng.shuffle(&mut actions);
        let work_left = |&action: &Action| {
            let mut next = state.clone();
            next.apply(action);
            next.board().chickapigs(seat).iter().map(|&square| work(next.board(), seat, square)).sum::<u32>()
        };
        actions.into_iter().min_by_key(work_left).unwrap_or(Action::Pass)
    }
}

/// How far from home the chickapig on `square` looks at a glance.
fn work(board: &Board, seat: Seat, square: Square) -> u32 {
    let scores = |direction| board.stop(Kind::Chickapig, square, direction).is_goal_of(seat);
    if Direction::ALL.into_iter().any(scores) { 6 } else { 7 }
}
