//! Self-play, for the workshop.

use std::ops::RangeInclusive;

use parlour_core::{Game, Options, Rng, Stop};
use parlour_four::analysis::rank_columns;
use parlour_four::{Column, Four};
use parlour_solver::{Limits, Solver};

use super::prospect::{Prospect, evidence};
use super::puzzles::Prover;
use super::reasons::must_block;
use super::solving::{ESTIMATE_NODES, Situation, estimates, mover};
use crate::chances::Evidence;
use crate::grade::Grade;
use crate::practice::Practice;
use crate::tutor::{Outlook, budget, legal};

impl Practice for Four {
    const TURNS_PER_SAMPLE: usize = 10;
    const PUZZLE_PLIES: RangeInclusive<usize> = 10..=30;

    /// Boards whose first half is too much for the solver.
    fn variants() -> Vec<Options> {
        let board = |(width, height)| Options::default().with("width", width).with("height", height);
        [(7, 6), (8, 7), (9, 7)].map(board).to_vec()
    }

    fn quick_turn(&self, rng: &mut Rng) -> Vec<Column> {
        let scene = self.scene(None);
        if scene.moves() < 4 {
            return vec![self.random_action(rng, &mut Vec::new())];
        }
        let nodes = 500 + rng.below(3000) as u64;
        vec![rank_columns(&scene, &mut budget(nodes, &Stop::default()))[0].0]
    }

    fn evidence(&self) -> Evidence {
        evidence(mover(&self.scene(None)), estimates(self, ESTIMATE_NODES, &Stop::default())[0].1)
    }

    /// Without the solver, as on the boards that are too large for it.
    fn shown(&self) -> Vec<f64> {
        let share = Prospect::of_value(estimates(self, ESTIMATE_NODES, &Stop::default())[0].1).share();
        Outlook::of_two(mover(&self.scene(None)), share, false).shares
    }

    fn puzzle(&self, history: &[Column], wanted: Grade) -> Option<Vec<Column>> {
        let mut situation = Situation::new(self, history);
        let (position, mut prover) = (situation.position?, Prover::new());
        // With few columns open, guessing would do.
        if legal(self).len() < 5 || must_block(self).is_some() {
            return None;
        }
        let moves = prover.moves_to_win(&position, 5)?;
        let range = match wanted {
            Grade::Easy => 2..=2,
            Grade::Medium => 3..=3,
            Grade::Hard => 4..=5,
        };
        if !range.contains(&moves) {
            return None;
        }
        // No other column may win, however slowly.
        let scores = Solver::new()
            .with_memory(4 << 20)
            .solve_columns_weak(&position, &Limits::NONE.nodes(200_000))
            .ok()?;
        if scores.iter().filter(|&&score| score == Some(1)).count() != 1 {
            return None;
        }
        let mut solution = Vec::new();
        for left in (0..moves).rev() {
            let (index, next) =
                situation.position?.children().find(|(_, next)| prover.is_beaten(next, left))?;
            let column = Column::from_index(index)?;
            situation = situation.after(column);
            let reply = prover.defence(&situation.state, &next, left);
            solution.extend([column].into_iter().chain(reply));
            situation = reply.map_or_else(|| situation.clone(), |reply| situation.after(reply));
        }
        Some(solution)
    }
}
