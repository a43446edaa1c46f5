//! Self-play, for the workshop.

use std::ops::{ControlFlow, RangeInclusive};

use parlour_chickapig::analysis::best_actions;
use parlour_chickapig::{Action, Chickapig};
use parlour_core::{Game, Options, Rng, Stop};

use super::puzzles::each_solution;
use super::reasons::{first_point, steps};
use super::tutor::{ChickapigTutor, REPLY_WIDTH, evidence};
use crate::chances::Evidence;
use crate::grade::Grade;
use crate::practice::Practice;
use crate::tutor::{Sight, Tutor, budget};

impl Practice for Chickapig {
    const TURNS_PER_SAMPLE: usize = 3;
    const PUZZLE_PLIES: RangeInclusive<usize> = 12..=90;

    fn variants() -> Vec<Options> {
        vec![Options::default()]
    }

    fn quick_turn(&self, rng: &mut Rng) -> Vec<Action> {
        let nodes = 1000 + rng.below(2000) as u64;
        best_actions(self, &mut budget(nodes, &Stop::default())).unwrap_or_default()
    }

    fn evidence(&self) -> Evidence {
        evidence(self, self.scene(None).turn().other(), REPLY_WIDTH).0
    }

    fn shown(&self) -> Vec<f64> {
        ChickapigTutor::new(150, Sight::Everything, &Stop::default()).outlook(self, &[]).shares
    }

    /// Every solution must take the whole roll and use a stopper. Only at the easy grade may that stand ready.
    fn puzzle(&self, _history: &[Action], wanted: Grade) -> Option<Vec<Action>> {
        let roll = 2 + wanted as usize;
        let scene = self.scene(None);
        if usize::from(scene.moves_left()) != roll {
            return None;
        }
        let mut solution = None;
        let flow = each_solution(self, scene.turn(), &mut Vec::new(), &mut |path| {
            let has_stopper = first_point(&steps(self, path)).is_some_and(|(slides, placed)| {
                placed.is_some()
                    || wanted == Grade::Easy && slides.iter().any(|slide| slide.stopped_by.is_some())
            });
            solution.get_or_insert_with(|| path.to_vec());
            if has_stopper && path.len() == roll { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        solution.filter(|_| flow.is_continue())
    }
}
