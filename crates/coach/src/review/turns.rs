//! From a game's actions to its turns.

use parlour_core::{Game, Seat, Table, ToMove};

use crate::error::CoachError;

const MAX_TURNS: usize = 2000;

/// A run of a turn's actions that are all chance's, or all the seat's own.
pub(crate) struct Step<G: Game> {
    pub(crate) start: G,
    /// How many actions came before it.
    pub(crate) from: usize,
    /// Those that are known, which at a real table are not all.
    pub(crate) actions: Vec<G::Action>,
}

impl<G: Game> Step<G> {
    pub(crate) fn is_choice(&self) -> bool {
        self.start.to_move() != ToMove::Chance
    }
}

/// One finished turn.
pub(crate) struct Played<G: Game> {
    pub(crate) seat: Seat,
    /// At least one.
    pub(crate) steps: Vec<Step<G>>,
    /// The state when the next turn begins, and how many actions came before it.
    pub(crate) after: G,
    pub(crate) to: usize,
}

/// The finished turns of a game, and the state in which its first began, or would.
pub(crate) fn split<G: Game>(game: &Table<G>) -> Result<(G, Vec<Played<G>>), CoachError> {
    let mut table = game.clone();
    table.rewind(0);
    let (mut first, mut turns, mut steps) = (None, Vec::new(), Vec::<Step<G>>::new());
    for (event, ply) in game.open_history().events().zip(0..) {
        let state = table.state();
        if event.owner.is_some() {
            first.get_or_insert_with(|| state.clone());
            if steps.last().is_none_or(|step| step.is_choice() == event.chance) {
                steps.push(Step { start: state.clone(), from: ply, actions: Vec::new() });
            }
            steps.last_mut().into_iter().for_each(|step| step.actions.extend(state.parse(event.text)));
        }
        table.apply(event.text)?;
        let state = table.state();
        if let Some(seat) =
            event.owner.filter(|&seat| state.turn_owner() != Some(seat) || state.winners().is_some())
        {
            turns.push(Played { seat, steps: std::mem::take(&mut steps), after: state.clone(), to: ply + 1 });
        }
        if turns.len() > MAX_TURNS {
            return Err(CoachError::TooLong(MAX_TURNS));
        }
    }
    Ok((first.unwrap_or_else(|| table.state().clone()), turns))
}
