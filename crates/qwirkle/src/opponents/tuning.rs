//! What the `tune` example needs of the evaluation. Not a stable interface.

use parlour_core::{Game, Rng, Seat};

use super::evaluation::{Breadth, Judge, Shortlist};
use super::weights::{FEATURES, Weights};
use crate::{Phase, Qwirkle};

/// The name of each feature, and its weight in games like `start`.
pub fn weights(start: &Qwirkle) -> Vec<(String, f32)> {
    FEATURES.iter().map(|feature| format!("{feature:?}")).zip(Weights::tuned_for(start.settings).0).collect()
}

/// Plays a game with no search, seat 1 by `first` and the others by `rest`, and gives seat 1's lead over seat 2.
///
/// # Panics
/// Unless there is one weight for each feature.
pub fn lead_in_one_game(start: &Qwirkle, first: &[f32], rest: &[f32], rng: &mut Rng) -> i32 {
    let [first, rest] =
        [first, rest].map(|weights| Weights(weights.try_into().expect("a weight for each feature")));
    let (mut state, mut list, mut scratch) = (start.clone(), Shortlist::default(), Vec::new());
    while state.phase != Phase::Over {
        if state.phase == Phase::Play {
            let weights = if state.seat == Seat::FIRST { &first } else { &rest };
            Judge::new(&state, weights).shortlist(Breadth::thorough(1), &mut list);
            state.play_turn(&list.candidates[0].turn);
        } else {
            state.play(state.random_action(rng, &mut scratch));
        }
    }
    state.score(Seat::FIRST) - state.score(Seat::SECOND)
}
