//! The solver on an allowance, with the `hard` level's search to fall back on.

use std::collections::HashMap;

use parlour_core::{Game, Rng, Seat, Stop, View};
use parlour_four::analysis::rank_columns;
use parlour_four::{Column, Four, Scene};
use parlour_search::Value;
use parlour_solver::{Geometry, Limits, Position, Solver};

use crate::tutor::{after, budget};

/// The solver's nodes for a whole review, and for one hint, of the 7×6 board.
const REVIEW_NODES: u64 = 60_000_000;
const HINT_NODES: u64 = 15_000_000;
/// A node of another board costs about this many times as much.
const OTHER_BOARD_COST: u64 = 3;
/// What any solve may spend, even when the allowance is gone.
const SMALL_SOLVE_NODES: u64 = 100_000;
/// The size of the search that the chances are calibrated for.
pub(super) const ESTIMATE_NODES: u64 = 100_000;
/// The most that the estimates of one review share, so that a long game gets smaller ones.
const REVIEW_ESTIMATE_NODES: u64 = 4_000_000;

/// What the solver has proven for the player to move.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub(super) score: i32,
    /// Whether the length of the game is known too. If not, `score` is that of the longest win or loss.
    pub(super) sharp: bool,
}

/// A position, both for the referee and, if the board is small enough, for the solver.
#[derive(Clone)]
pub(super) struct Situation {
    pub(super) state: Four,
    pub(super) position: Option<Position>,
}

impl Situation {
    pub(super) fn new(state: &Four, history: &[Column]) -> Self {
        let scene = state.scene(None);
        let geometry = Geometry::new(scene.width(), scene.height(), scene.connect()).ok();
        let columns = history.iter().map(|column| column.index());
        Self {
            state: state.clone(),
            position: geometry.and_then(|geometry| Position::from_columns(geometry, columns).ok()),
        }
    }

    pub(super) fn of_view(view: &View<Four>) -> Self {
        let state = view.imagine(&mut Rng::new(0));
        let history: Vec<_> =
            view.history.events().filter_map(|event| state.parse(event.text).ok()).collect();
        Self::new(&state, &history)
    }

    pub(super) fn after(&self, column: Column) -> Self {
        let position = self.position.and_then(|position| position.play(column.index()).ok());
        Self { state: after(&self.state, &[column]), position }
    }
}

/// Whose token is next.
pub(super) fn mover(scene: &Scene) -> Seat {
    if scene.moves().is_multiple_of(2) { Seat::FIRST } else { Seat::SECOND }
}

/// Each legal column's value, best first.
pub(super) fn estimates(state: &Four, nodes: u64, stop: &Stop) -> Vec<(Column, Value)> {
    rank_columns(&state.scene(None), &mut budget(nodes, stop))
}

/// Limits count nodes and not time, so that a review comes out the same on any machine.
pub(crate) struct FourTutor {
    solver: Solver,
    allowance: u64,
    /// The most nodes for finding how soon one position is won.
    for_lengths: u64,
    proofs: HashMap<Position, Option<Proof>>,
    pub(super) estimate_nodes: u64,
    pub(super) stop: Stop,
}

impl FourTutor {
    pub(super) fn for_turns(turns: usize, stop: &Stop) -> Self {
        let allowance = if turns > 1 { REVIEW_NODES } else { HINT_NODES };
        let estimate_nodes = (REVIEW_ESTIMATE_NODES / turns.max(1) as u64).min(ESTIMATE_NODES);
        Self {
            solver: Solver::new(),
            allowance,
            for_lengths: allowance / 6,
            proofs: HashMap::new(),
            estimate_nodes,
            stop: stop.clone(),
        }
    }

    /// The score clamped to `low..=high`, if `most` nodes of the allowance find it.
    fn solve(&mut self, position: &Position, [low, high]: [i32; 2], most: u64) -> Option<i32> {
        let cost = if position.geometry() == Geometry::STANDARD { 1 } else { OTHER_BOARD_COST };
        let (flag, before) = (self.stop.flag(), self.solver.nodes());
        let limits =
            Limits::NONE.nodes((self.allowance / cost).min(most).max(SMALL_SOLVE_NODES)).cancel(&flag);
        let score = self.solver.solve_between(position, low, high, &limits);
        self.allowance = self.allowance.saturating_sub(cost * (self.solver.nodes() - before));
        score.ok()
    }

    /// Who wins is all that the graph and the marks need, and far cheaper than how soon, so that comes first.
    pub(super) fn prove(&mut self, situation: &Situation) -> Option<Proof> {
        let position = situation.position?;
        if let Some(&known) = self.proofs.get(&position) {
            return known;
        }
        let proof = self.solve(&position, [-1, 1], u64::MAX).map(|sign| {
            let farthest = sign * position.geometry().cells() as i32;
            let window = [sign.min(farthest), sign.max(farthest)];
            let score = if sign == 0 { Some(0) } else { self.solve(&position, window, self.for_lengths) };
            // Earlier positions would only take longer.
            self.for_lengths = score.map_or(0, |_| self.for_lengths);
            Proof { score: score.unwrap_or(sign), sharp: score.is_some() }
        });
        self.proofs.insert(position, proof);
        proof
    }

    /// A column that keeps what is proven of the position.
    pub(super) fn best_column(&mut self, situation: &Situation, proof: Proof) -> Option<Column> {
        if proof.score < 0 && !proof.sharp {
            return Some(estimates(&situation.state, self.estimate_nodes, &self.stop).first()?.0);
        }
        self.column_within(situation, proof.score, u64::MAX)
    }

    fn column_within(&mut self, situation: &Situation, score: i32, most: u64) -> Option<Column> {
        // A glance orders the columns, so that the first try is mostly right, and is the most natural of the best.
        let glance = rank_columns(&situation.state.scene(None), &mut budget(2000, &self.stop));
        glance.into_iter().map(|(column, _)| column).find(|&column| {
            let next = situation.after(column).position;
            next.and_then(|next| self.solve(&next, [-score, 1 - score], most)) == Some(-score)
        })
    }

    /// Best play by both sides from `first` on, for up to `length` moves or as far as it comes cheaply.
    pub(super) fn line(
        &mut self,
        situation: &Situation,
        first: Column,
        score: i32,
        length: usize,
    ) -> Vec<Column> {
        let (mut line, mut situation, mut score) = (vec![first], situation.after(first), -score);
        while line.len() < length
            && let Some(column) = self.column_within(&situation, score, SMALL_SOLVE_NODES)
        {
            line.push(column);
            (situation, score) = (situation.after(column), -score);
        }
        line
    }
}
