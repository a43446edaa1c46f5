//! Turning a choice of whole turns into a choice of single actions.

use parlour_core::{Bot, Game, Thinking, View};

use crate::turns::Turn;
use crate::{Action, Qwirkle, Scene};

/// Plans a turn once, and follows the plan for as long as the position is the one that it expects.
pub(super) struct Planner {
    plan: fn(&Scene, &mut Thinking) -> Option<Turn>,
    /// Each action still to come, last first, with the scene that it is meant for.
    steps: Vec<(Scene, Action)>,
}

impl Planner {
    pub(super) fn new(plan: fn(&Scene, &mut Thinking) -> Option<Turn>) -> Self {
        Self { plan, steps: Vec::new() }
    }
}

impl Bot<Qwirkle> for Planner {
    fn choose(&mut self, view: &View<Qwirkle>, thinking: &mut Thinking) -> Action {
        if self.steps.last().is_none_or(|(expected, _)| *expected != view.scene) {
            self.steps.clear();
            let turn = if view.legal.len() > 1 { (self.plan)(&view.scene, thinking) } else { None };
            let mut state = view.imagine(&mut thinking.rng);
            for action in turn.iter().flat_map(Turn::actions) {
                self.steps.insert(0, (state.scene(view.seat), action));
                state.play(action);
            }
        }
        self.steps.pop().map_or(view.legal[0], |(_, action)| action)
    }
}
