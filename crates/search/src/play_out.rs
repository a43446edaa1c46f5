//! Playing a position on, with every seat taking the turn that looks best from its own side.

use parlour_core::Game;

use crate::budget::Budget;
use crate::draws::Draws;
use crate::estimate::Estimate;
use crate::evaluator::Evaluator;

/// The value after `turns` more turns and the choice of the next, or the result if that comes sooner.
pub(crate) fn play_out<E: Evaluator>(
    evaluator: &E,
    mut state: E::Game,
    mut draws: Draws,
    turns: usize,
    budget: &mut Budget,
) -> Estimate {
    let (mut played, mut scratch) = (0, Vec::new());
    loop {
        draws.settle(&mut state, &mut scratch);
        if let Some(result) = Estimate::of_result(&state) {
            return evaluator.soften(&state, result, played);
        }
        let best = &evaluator.replies(&state, f64::INFINITY, budget)[0];
        if played == turns {
            return best.estimate;
        }
        best.turn.iter().for_each(|&action| state.play(action));
        played += 1;
    }
}
