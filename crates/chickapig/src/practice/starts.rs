//! Positions to learn from that self-play alone would not reach.

use parlour_core::{Game, Rng, Seat, ToMove};
use parlour_search::{Budget, after};

use crate::analysis::beam::best_turn;
use crate::analysis::judge::Judge;
use crate::board::{CHICKAPIGS, HAYBALES};
use crate::opponents::defenders::Style;
use crate::random::random_roll;
use crate::referee::FACES;
use crate::{Action, Board, Referee};

/// The most turns before a siege begins.
const HEAD_START: usize = 20;

/// `start`, after some turns in which the other seat has played to win. As often as not, that seat has only its
/// last few chickapigs, which are the hardest to get through.
pub(super) fn dug_in(
    start: &Referee,
    player: &impl Judge,
    defender: Seat,
    style: &Style,
    rng: &mut Rng,
) -> Referee {
    let left = if rng.below(2) == 0 { CHICKAPIGS } else { 1 + rng.below(3) };
    let mut state = thinned(start, |seat, _| if seat == defender { CHICKAPIGS } else { left }, rng);
    for _ in 0..rng.below(HEAD_START) {
        let (rolled, budget) = (after(&state, &[random_roll(rng)]), &mut Budget::unlimited());
        let turn = if state.turn() == defender {
            best_turn(style, 4, &rolled, budget)
        } else {
            best_turn(player, 1, &rolled, budget)
        };
        let next = after(&rolled, &turn);
        if next.result().is_some() {
            break;
        }
        state = next;
    }
    Referee::start(state.board().clone(), state.rules())
}

/// `start`, with no more chickapigs for each seat than are `left` to it.
fn thinned(start: &Referee, left: impl Fn(Seat, &mut Rng) -> usize, rng: &mut Rng) -> Referee {
    let [first, second] = [Seat::FIRST, Seat::SECOND].map(|seat| {
        let mut pieces = start.board().pieces(seat).to_vec();
        rng.shuffle(&mut pieces[HAYBALES..]);
        pieces.truncate(HAYBALES + left(seat, rng));
        pieces
    });
    Referee::start(Board::with([&first, &second]), start.rules())
}

/// A position on the way from `start` to `end`, or one random move off it, with the same seat about to roll.
pub(super) fn aside(start: &Referee, end: &Referee, rng: &mut Rng) -> Option<Referee> {
    let (moves, mut state) = (end.latest_moves(start.turn()), start.clone());
    state.apply(Action::Roll(FACES));
    moves.iter().take(rng.below(5)).for_each(|&step| state.apply(step.into()));
    state.to_move().seat()?;
    if rng.below(2) == 0 {
        state.play(state.random_action(rng, &mut Vec::new()));
    }
    state.to_move().seat()?;
    let mut aside = Referee::start(state.board().clone(), state.rules());
    if aside.turn() != start.turn() {
        aside.apply(Action::Pass);
    }
    Some(aside)
}

/// The start, less some chickapigs, after a spell of random play.
pub(super) fn odd_start(usual: &Referee, rng: &mut Rng) -> Referee {
    let mut state = thinned(usual, |_, rng| CHICKAPIGS - rng.below(CHICKAPIGS - 1), rng);
    let mut before_roll = state.clone();
    for _ in 0..rng.below(150) {
        state.play(state.random_action(rng, &mut Vec::new()));
        match state.to_move() {
            ToMove::Chance => before_roll = state.clone(),
            ToMove::Seat(_) => {}
            ToMove::Over => break,
        }
    }
    before_roll
}
