//! Uniformly random play, without listing the moves.

use arrayvec::ArrayVec;
use parlour_core::Rng;

use crate::board::PIECES;
use crate::referee::{FACES, SlotMove};
use crate::{Action, Direction, Referee};

/// Guesses before the moves are listed after all. About two in three are legal.
const GUESSES: usize = 16;

#[inline]
pub(crate) fn random_roll(rng: &mut Rng) -> Action {
    Action::Roll(rng.below(FACES.into()) as u8 + 1)
}

/// A legal move, if there is one. Each is one piece and one direction, so the first legal guess is uniform.
#[inline]
pub(crate) fn random_move(state: &Referee, rng: &mut Rng) -> Option<SlotMove> {
    let choices = state.board().pieces(state.turn()).len() * 4;
    for _ in 0..GUESSES {
        let guess = rng.below(choices);
        if let Some(found) = state.unblocked(guess / 4, Direction::ALL[guess % 4])
            && state.sealed_by(found).is_none()
        {
            return Some(found);
        }
    }
    pick_from_list(state, rng)
}

#[cold]
fn pick_from_list(state: &Referee, rng: &mut Rng) -> Option<SlotMove> {
    let mut moves = ArrayVec::<_, { 4 * PIECES }>::new();
    state.for_each_move(|found| moves.push(found));
    (!moves.is_empty()).then(|| rng.pick(&moves))
}
