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
const ESTIMATE_NODES: u64 = 100_000;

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
pub(super) fn estimates(state: &Four, stop: &Stop) -> Vec<(Column, Value)> {
    rank_columns(&state.scene(None), &mut budget(ESTIMATE_NODES, stop))
}

/// Limits count nodes and not time, so that a review comes out the same on any machine.
pub(crate) struct FourTutor {
    solver: Solver,
    allowance: u64,
    scores: HashMap<Position, Option<i32>>,
    pub(super) stop: Stop,
}

impl FourTutor {
    pub(super) fn for_turns(turns: usize, stop: &Stop) -> Self {
        let allowance = if turns > 1 { REVIEW_NODES } else { HINT_NODES };
        Self { solver: Solver::new(), allowance, scores: HashMap::new(), stop: stop.clone() }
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

    /// The exact score for the player to move.
    pub(super) fn score(&mut self, situation: &Situation) -> Option<i32> {
        let position = situation.position?;
        if let Some(&known) = self.scores.get(&position) {
            return known;
        }
        let bound = position.geometry().cells() as i32;
        let score = self.solve(&position, [-bound, bound], u64::MAX);
        self.scores.insert(position, score);
        score
    }

    /// A column that keeps the position's `score`.
    pub(super) fn best_column(&mut self, situation: &Situation, score: i32) -> Option<Column> {
        self.column_within(situation, score, u64::MAX)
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
