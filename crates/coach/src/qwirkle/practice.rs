//! Self-play, for the workshop.

use std::ops::RangeInclusive;

use parlour_core::{Game, Options, Rng, Stop};
use parlour_qwirkle::analysis::{Turn, quick_turn, turns};
use parlour_qwirkle::{Action, PowerUp, Qwirkle};

use super::tutor::QwirkleTutor;
use crate::chances::Evidence;
use crate::grade::Grade;
use crate::practice::Practice;
use crate::tutor::{Sight, Tutor};

impl Practice for Qwirkle {
    const TURNS_PER_SAMPLE: usize = 1;
    const PUZZLE_PLIES: RangeInclusive<usize> = 36..=80;

    fn variants() -> Vec<Options> {
        let hex = |players| Options::default().with("players", players);
        vec![hex(2), hex(2), hex(2), hex(3), hex(4), hex(2).with("rules", "classic")]
    }

    fn quick_turn(&self, _rng: &mut Rng) -> Vec<Action> {
        quick_turn(self).iter().flat_map(|(turn, _)| turn.actions()).collect()
    }

    fn evidence(&self) -> Evidence {
        super::forecast::evidence(self, &super::forecast::glance(self).1, self.scene(None).rules)
    }

    fn shown(&self) -> Vec<f64> {
        QwirkleTutor::new(200, Sight::Everything, &Stop::default()).outlook(self, &[]).shares
    }

    /// The top score must be rare, and need all its tiles. No WILD or UNDO is in reach to blur what "best" means.
    fn puzzle(&self, _history: &[Action], wanted: Grade) -> Option<Vec<Action>> {
        let (tiles, least_points) = match wanted {
            Grade::Easy => (2..=2, 6),
            Grade::Medium => (3..=3, 9),
            Grade::Hard => (4..=6, 10),
        };
        let all = turns(self);
        let top = all.iter().map(Turn::points).max()?;
        let best: Vec<_> = all.iter().filter(|turn| turn.points() == top).collect();
        let is_blurred = |turn: &Turn| turn.fires(PowerUp::Wild) || turn.fires(PowerUp::Undo);
        let is_puzzle = top >= least_points
            && best.len() <= 6
            && best.iter().all(|turn| tiles.contains(&turn.placed().len()))
            && !all.iter().any(is_blurred);
        is_puzzle.then(|| best[0].actions().collect())
    }
}
