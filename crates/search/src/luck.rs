//! How much of a game's result was chance.

use parlour_core::{Game, Rng, Seat, Stop, ToMove};

use crate::analyser::{Analyser, Sight};
use crate::budget::Budget;
use crate::estimate::Estimate;

/// A game's luck needs coarser forecasts than a review, by this factor: their errors cancel over many games.
const COARSER: u64 = 3;
/// How many other draws a secret one is compared with.
const OTHER_DRAWS: usize = 32;

/// For each seat, the share of the game's point that chance gave it in the legal `actions` from `start`: the
/// value after each run of rolls or draws, less the mean of what it might have been.
///
/// Its mean is zero whoever plays, so a result less its luck measures the same strength with less noise.
pub fn luck<A: Analyser>(
    analyser: &A,
    start: &A::Game,
    actions: &[<A::Game as Game>::Action],
    seed: u64,
) -> Vec<f64> {
    let nodes = analyser.effort(start).forecast / COARSER;
    let (mut state, mut ply, mut luck) = (start.clone(), 0, vec![0.0; start.seats()]);
    while ply < actions.len() {
        if state.to_move() != ToMove::Chance {
            state.play(actions[ply]);
            ply += 1;
            continue;
        }
        let (before, rng) = (state.clone(), Rng::stream(seed, ply as u64));
        let holder = state.turn_owner().and(state.secret(actions[ply])).map(|(seat, _)| seat);
        while ply < actions.len() && state.to_move() == ToMove::Chance {
            state.play(actions[ply]);
            ply += 1;
        }
        let [expected, got] = match holder {
            Some(holder) => {
                let turns = turns_before_it_tells(&state, holder, &actions[ply..]);
                [(&before, OTHER_DRAWS), (&state, 1)].map(|(state, count)| {
                    let mut rng = rng.clone();
                    Estimate::mean((0..count).map(|_| (value_after(analyser, state, &turns, &mut rng), 1.0)))
                })
            }
            None => [&before, &state].map(|state| {
                let budget = &mut Budget::of_nodes(nodes, &Stop::default());
                Estimate::of_result(state)
                    .unwrap_or_else(|| analyser.forecast(state, Sight::Everything, budget, &mut rng.clone()))
            }),
        };
        Seat::all(luck.len()).for_each(|seat| luck[seat.index()] += got.chance(seat) - expected.chance(seat));
    }
    luck
}

/// What the seats did before any of them could act on the draw that `holder` has just made, or on a later one.
/// They would have done so whatever it drew, so the draw is judged on the board that they left.
fn turns_before_it_tells<G: Game>(state: &G, holder: Seat, actions: &[G::Action]) -> Vec<G::Action> {
    let (mut state, mut informed, mut turns) = (state.clone(), vec![holder], Vec::new());
    for &action in actions {
        match (state.to_move().seat(), state.secret(action)) {
            (Some(seat), _) if !informed.contains(&seat) => turns.push(action),
            (None, Some((seat, _))) => informed.push(seat),
            _ => break,
        }
        state.play(action);
    }
    turns
}

/// The value after the seats' `actions`, with fresh chance before, between and after them.
fn value_after<A: Analyser>(
    analyser: &A,
    state: &A::Game,
    actions: &[<A::Game as Game>::Action],
    rng: &mut Rng,
) -> Estimate {
    let (mut state, mut actions, mut scratch) = (state.clone(), actions.iter(), Vec::new());
    loop {
        if state.to_move() == ToMove::Chance {
            state.play(state.random_action(rng, &mut scratch));
        } else if actions.next().is_none_or(|&action| state.try_play(action).is_err()) {
            return Estimate::of_result(&state).unwrap_or_else(|| analyser.value(&state));
        }
    }
}
