//! The uninformed level.

use parlour_core::{Bot, Thinking, View};

use crate::{Action, Qwirkle};

/// Places the first tile that fits, looking in a random order, and ends its turn.
pub(super) struct Easy;

impl Bot<Qwirkle> for Easy {
    fn choose(&mut self, view: &View<Qwirkle>, thinking: &mut Thinking) -> Action {
        if view.legal.contains(&Action::Done) {
            return Action::Done;
        }
        let leading = |is_wanted: fn(&&Action) -> bool| view.legal.iter().take_while(is_wanted).count();
        let fitting = leading(|action| matches!(action, Action::Place(..)));
        let placements = fitting.max(leading(|action| matches!(action, Action::Wild(..))));
        // With nothing to place, the list ends with the largest swap, or is a pass.
        view.legal[if placements > 0 { thinking.rng.below(placements) } else { view.legal.len() - 1 }]
    }
}
