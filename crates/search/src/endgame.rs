//! The search to the end of the game, once nothing is hidden. It grows ever wider, until no turn is left out
//! or the budget ends.

use parlour_core::{Game, Rng, Seat};

use crate::budget::Budget;
use crate::candidate::{Candidate, Question};
use crate::draws::Draws;
use crate::evaluator::{Evaluator, Valued};
use crate::minimax::{Minimax, Reach, Window};
use crate::turn::Turn;

/// How many more turns are tried at the root than further down.
const ROOT_BREADTH: usize = 8;
/// A search that has left turns out is trusted like a game with this many turns of no search in it.
const DOUBTFUL_TURNS: usize = 2;

pub(crate) fn rank<E: Evaluator>(
    evaluator: &E,
    state: &E::Game,
    seat: Seat,
    question: &Question<E::Game>,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Vec<Candidate<E::Game>> {
    let (draws, mut width) = (Draws::new(rng), 1);
    let mut ranked: Vec<Candidate<E::Game>> = Vec::new();
    loop {
        let (listed, are_all) = evaluator.promising(state, (ROOT_BREADTH * width).max(question.top), budget);
        // The favourites go first, so a turn that beats them is better even if the pass is cut short.
        let favourites = ranked.iter().map(|candidate| candidate.turn.clone());
        let mut turns: Vec<Turn<E::Game>> = Vec::new();
        for turn in question.also.iter().cloned().chain(favourites).chain(listed) {
            if !turns.iter().any(|other| evaluator.are_alike(state, other, &turn)) {
                turns.push(turn);
            }
        }
        let mut minimax = Minimax::new(evaluator, seat, Reach::End { width }, budget);
        let (results, is_whole) = pass(&mut minimax, state, seat, &turns, question, draws);
        let is_widest = is_whole && are_all && !minimax.is_narrow;
        let is_proof = is_widest && !minimax.has_drawn && state.seats() == 2;
        let candidate = |Valued { turn, estimate: result }| {
            let softened = evaluator.soften(state, result, DOUBTFUL_TURNS);
            let doubt = softened.chance(seat).min(1.0 - softened.chance(seat));
            if is_proof {
                Candidate::proven(turn, result)
            } else {
                Candidate::estimated(turn, softened, 2.0 * doubt)
            }
        };
        if is_whole || !ranked.is_empty() && results.len() >= ranked.len() {
            ranked = question.answer(seat, results.into_iter().map(candidate).collect());
        } else if ranked.is_empty() {
            let unsearched =
                |turn| Candidate::estimated(Turn::<E::Game>::clone(turn), evaluator.weigh(state, turn), 0.5);
            ranked = question.answer(seat, turns.iter().map(unsearched).collect());
        }
        if is_widest || !is_whole {
            return ranked;
        }
        width += width.div_ceil(2);
    }
}

/// The result of each of `turns` that was asked about or is among the best so far, and whether all were tried.
fn pass<E: Evaluator>(
    minimax: &mut Minimax<E>,
    state: &E::Game,
    seat: Seat,
    turns: &[Turn<E::Game>],
    question: &Question<E::Game>,
    draws: Draws,
) -> (Vec<Valued<E::Game>>, bool) {
    let mut results: Vec<Valued<_>> = Vec::new();
    for turn in turns {
        let bar = results.get(question.top - 1).filter(|_| !question.also.contains(turn));
        let alpha = bar.map_or(f64::NEG_INFINITY, |bar| bar.estimate.worth(seat));
        let result = minimax.value_after(state, turn, Window::above(alpha, draws));
        if !minimax.budget.spend(1) {
            return (results, false);
        }
        if result.worth(seat) > alpha {
            let place = results.partition_point(|other| other.estimate.worth(seat) >= result.worth(seat));
            results.insert(place, Valued { turn: turn.clone(), estimate: result });
        }
    }
    (results, true)
}
