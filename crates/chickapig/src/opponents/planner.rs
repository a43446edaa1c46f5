//! A bot that plans a whole turn at once.

use parlour_core::{Bot, Thinking, View};

use crate::referee::Moves;
use crate::{Action, Chickapig, Referee};

/// Plans once, and follows the plan for as long as the position is the one that it expects.
pub(super) struct Planner {
    plan: fn(&Referee, &Thinking) -> Moves,
    expected: Option<Referee>,
    moves: Moves,
}

impl Planner {
    pub(super) fn new(plan: fn(&Referee, &Thinking) -> Moves) -> Self {
        Self { plan, expected: None, moves: Moves::new() }
    }
}

impl Bot<Chickapig> for Planner {
    fn choose(&mut self, view: &View<Chickapig>, thinking: &mut Thinking) -> Action {
        let mut state = view.scene.0.clone();
        if self.expected.as_ref() != Some(&state) {
            self.moves = (self.plan)(&state, thinking);
        }
        let action = self.moves.pop_at(0).map_or(Action::Pass, Action::Move);
        state.apply(action);
        self.expected = Some(state);
        action
    }
}
