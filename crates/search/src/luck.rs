//! How much of a game's result was chance.

use parlour_core::{Game, Rng, Seat, Stop, ToMove};

use crate::analyser::{Analyser, Sight};
use crate::budget::Budget;
use crate::estimate::Estimate;

/// A game's luck needs coarser forecasts than a review, by this factor: their errors cancel over many games.
const COARSER: u64 = 3;

/// For each seat, the share of the game's point that chance gave it in the legal `actions` from `start`: the
/// forecast after each run of rolls or draws, less that before it.
///
/// Its mean is zero whoever plays, so a result less its luck measures the same strength with less noise.
pub fn luck<A: Analyser>(
    analyser: &A,
    start: &A::Game,
    actions: &[<A::Game as Game>::Action],
    seed: u64,
) -> Vec<f64> {
    let nodes = analyser.effort(start).forecast / COARSER;
    let forecast = |state: &A::Game, stream: usize| {
        let (budget, rng) =
            (&mut Budget::of_nodes(nodes, &Stop::default()), &mut Rng::stream(seed, stream as u64));
        Estimate::of_result(state).unwrap_or_else(|| analyser.forecast(state, Sight::Everything, budget, rng))
    };
    let (mut state, mut before, mut luck) = (start.clone(), None, vec![0.0; start.seats()]);
    for (ply, &action) in actions.iter().enumerate() {
        if state.to_move() == ToMove::Chance {
            before.get_or_insert_with(|| (forecast(&state, ply), ply));
        }
        state.play(action);
        if let Some((before, stream)) = before.take_if(|_| state.to_move() != ToMove::Chance) {
            let after = forecast(&state, stream);
            Seat::all(luck.len())
                .for_each(|seat| luck[seat.index()] += after.chance(seat) - before.chance(seat));
        }
    }
    luck
}
