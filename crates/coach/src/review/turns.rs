//! From a list of actions to whole turns.

use parlour_core::{Game, ToMove};

use crate::tutor::Played;

/// The finished turns in legal `actions`; `None` if there are more than `most`.
pub(crate) fn split<'a, G: Game>(
    start: &G,
    actions: &'a [G::Action],
    most: usize,
) -> Option<Vec<Played<'a, G>>> {
    let mut turns = Vec::new();
    let (mut state, mut before) = (start.clone(), start.clone());
    let mut open: Option<Played<G>> = None;
    for (ply, &action) in actions.iter().enumerate() {
        let owner = state.turn_owner();
        if let ToMove::Seat(seat) = state.to_move() {
            let turn = open.get_or_insert_with(|| Played {
                seat,
                before: before.clone(),
                start: state.clone(),
                after: state.clone(),
                history: &actions[..ply],
                decisions: Vec::new(),
                end: ply,
                future: &[],
            });
            turn.decisions.push(action);
        }
        state.play(action);
        if state.turn_owner() != owner {
            let (end, future) = (ply + 1, &actions[ply + 1..]);
            turns.extend(open.take().map(|turn| Played { after: state.clone(), end, future, ..turn }));
            before = state.clone();
        }
        if turns.len() > most {
            return None;
        }
    }
    Some(turns)
}
