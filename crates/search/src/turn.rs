//! Whole turns.

use parlour_core::Game;
use smallvec::SmallVec;

/// What is left of a seat's turn: its actions until chance or another seat acts.
pub type Turn<G> = SmallVec<[<G as Game>::Action; 7]>;

/// The state after legal `actions`.
pub fn after<G: Game>(state: &G, actions: &[G::Action]) -> G {
    let mut state = state.clone();
    for &action in actions {
        state.play(action);
    }
    state
}

/// The legal actions.
pub fn legal<G: Game>(state: &G) -> Vec<G::Action> {
    let mut actions = Vec::new();
    state.legal(&mut actions);
    actions
}

/// What a legal `turn` adds to the score of the seat that plays it.
pub fn points<G: Game>(state: &G, turn: &[G::Action]) -> i32 {
    state.to_move().seat().map_or(0, |seat| after(state, turn).score(seat) - state.score(seat))
}

/// Up to `limit` turns that lead to different states, found by trying the legal actions.
pub(crate) fn by_trial<G: Game>(start: &G, limit: usize) -> Vec<Turn<G>> {
    let (mut turns, mut seen) = (Vec::new(), Vec::new());
    let mut begun = vec![(start.clone(), Turn::<G>::new())];
    while let Some((state, so_far)) = begun.pop().filter(|_| turns.len() < limit) {
        for action in legal(&state) {
            let (next, turn) = (after(&state, &[action]), so_far.iter().copied().chain([action]).collect());
            if seen.contains(&next) {
                continue;
            }
            seen.push(next.clone());
            if next.to_move() == start.to_move() { begun.push((next, turn)) } else { turns.push(turn) }
        }
    }
    turns.truncate(limit);
    turns
}
