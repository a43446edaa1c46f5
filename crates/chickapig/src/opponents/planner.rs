//! A bot that plans a whole turn at once.

use parlour_core::{Bot, Thinking, View};
use parlour_search::Budget;

use crate::referee::Moves;
use crate::{Action, Chickapig, Referee};

/// Finds the moves for the rest of a turn.
pub(super) type Plan = fn(&Referee, &mut Budget) -> Moves;

/// Plans once, and follows the plan for as long as the position is the one that it expects.
pub(super) struct Planner {
    plan: Plan,
    nodes: u64,
    paired: bool,
    expected: Option<Referee>,
    moves: Moves,
}

impl Planner {
    /// One whose plan has its own end.
    pub(super) fn new(plan: Plan) -> Self {
        Self::within(u64::MAX, plan)
    }

    pub(super) fn within(nodes: u64, plan: Plan) -> Self {
        Self { plan, nodes, paired: false, expected: None, moves: Moves::new() }
    }

    pub(super) fn on_two_threads(self) -> Self {
        Self { paired: true, ..self }
    }
}

impl Bot<Chickapig> for Planner {
    fn choose(&mut self, view: &View<Chickapig>, thinking: &mut Thinking) -> Action {
        let mut state = view.scene.0.clone();
        if self.expected.as_ref() != Some(&state) {
            self.moves = (self.plan)(&state, &mut Budget::new(thinking, self.nodes).with_helper(self.paired));
        }
        let action = self.moves.pop_at(0).map_or(Action::Pass, Action::Move);
        state.apply(action);
        self.expected = Some(state);
        action
    }
}
