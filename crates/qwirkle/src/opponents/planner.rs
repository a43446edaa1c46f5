//! Turning a choice of whole turns into a choice of single actions.

use parlour_core::{Bot, Game, Rng, Thinking, View};
use parlour_search::Budget;

use crate::turn::Turn;
use crate::{Action, Qwirkle, Scene};

/// Chooses the rest of the turn, for the seat that plays and whose scene this is.
type Plan = fn(&Scene, &mut Budget, &mut Rng) -> Option<Turn>;

/// Plans a turn once, and follows the plan for as long as the position is the one that it expects.
pub(super) struct Planner {
    plan: Plan,
    nodes: u64,
    paired: bool,
    /// Each action still to come, last first, with the scene that it is meant for.
    steps: Vec<(Scene, Action)>,
}

impl Planner {
    pub(super) fn within(nodes: u64, plan: Plan) -> Self {
        Self { plan, nodes, paired: false, steps: Vec::new() }
    }

    pub(super) fn on_two_threads(self) -> Self {
        Self { paired: true, ..self }
    }
}

impl Bot<Qwirkle> for Planner {
    fn choose(&mut self, view: &View<Qwirkle>, thinking: &mut Thinking) -> Action {
        if self.steps.last().is_none_or(|(expected, _)| *expected != view.scene) {
            self.steps.clear();
            let mut budget = Budget::new(thinking, self.nodes).with_helper(self.paired);
            let turn = if view.legal.len() > 1 {
                (self.plan)(&view.scene, &mut budget, &mut thinking.rng)
            } else {
                None
            };
            let mut state = view.imagine(&mut thinking.rng);
            for action in turn.iter().flat_map(Turn::actions) {
                self.steps.insert(0, (state.scene(view.seat), action));
                state.play(action);
            }
        }
        self.steps.pop().map_or(view.legal[0], |(_, action)| action)
    }
}
