//! Four-in-a-Row's own analysis: the solver, with alpha-beta to fall back on.

use std::sync::Arc;

use parlour_core::{Game, Rng};
use parlour_learn::{Network, logistic};
use parlour_search::{
    AlphaBeta, Analyser, Budget, Candidate, Effort, Estimate, Evaluator, Question, Sight, Turn, Value,
};
use parlour_solver::Position;

use super::position::{Root, Width};
use super::proving::{Proof, Prover};
use super::weights::{WEIGHTS, Weights};
use crate::options::Shape;
use crate::{Column, Four, Scene};

/// A node of alpha-beta, on a board of one word, counts for so many of the solver's.
const SOLVER_NODES_PER_NODE: u64 = 10;
/// The most nodes of alpha-beta once the solver has used the time up.
const NODES_AFTER_TIME: u64 = 100_000;
/// A glance orders the columns, so that the solver's first try is mostly right, and is the most natural of the best.
const GLANCE_NODES: u64 = 2000;
const MOST_TABLE_ENTRIES: u64 = 1 << 17;
/// The true log-odds for each one that a search finds: this over the empty slots, as much can yet happen on a
/// large board, and no more than the second.
const CONFIDENCE: (f64, f64) = (17.0, 0.45);
/// How far a longer search moves an estimate of a half, 19 times in 20.
const ERROR: f64 = 0.2;

/// Four-in-a-Row's value and analysis. A node is one of the solver's.
///
/// ```
/// use parlour_core::{Options, Rng, Seat, Table};
/// use parlour_four::{Four, FourAnalyser};
/// use parlour_search::{Analyser, Budget, Question};
///
/// let table = Table::<Four>::new(&Options::default(), 0)?;
/// let scene = table.view(Some(Seat::FIRST)).scene;
/// let best = FourAnalyser::default().analyse(&scene, &Question::top(1), &mut Budget::unlimited(), &mut Rng::new(0));
/// assert!(best[0].exact && best[0].turn[0].number() == 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct FourAnalyser {
    pub(crate) network: Arc<Network>,
    pub(crate) weights: Weights,
}

impl Default for FourAnalyser {
    fn default() -> Self {
        Self::new(Arc::clone(WEIGHTS.network()))
    }
}

impl FourAnalyser {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        Self { weights: Weights::of(&network), network }
    }

    /// Each legal column's value by alpha-beta within `nodes`, best first.
    pub(crate) fn searched(&self, state: &Four, nodes: u64, budget: &Budget) -> Vec<(Column, Value)> {
        let (board, columns) = (state.board(), &state.open_columns().collect::<Vec<_>>());
        let root =
            Root { board, columns, weights: &self.weights, depth: board.shape().slots(), width: Width::All };
        let search = &mut AlphaBeta::with_table(nodes.min(MOST_TABLE_ENTRIES) as usize);
        root.values(search, &mut Budget::of_nodes(nodes, budget.interruptions().1))
    }

    /// The same, with the share of `budget` that is for where the solver fails.
    fn estimated(&self, state: &Four, budget: &Budget) -> Vec<Candidate<Four>> {
        let nodes = budget.left() / SOLVER_NODES_PER_NODE;
        let nodes = if budget.interruptions().0.is_some() { nodes.min(NODES_AFTER_TIME) } else { nodes };
        let searched = self.searched(state, nodes / state.board().shape().cost_of_a_node(), budget);
        searched.into_iter().map(|(column, value)| of_value(state, column, value)).collect()
    }
}

fn empty_slots(state: &Four) -> usize {
    (state.board().shape().slots() - state.board().count()) as usize
}

fn proven(state: &Four, column: Column, proof: Proof) -> Candidate<Four> {
    let estimate = Estimate::of_two(
        state.board().mover(),
        f64::from(proof.score.signum() + 1) / 2.0,
        proof.score as f32,
    );
    Candidate {
        distance: proof.distance(empty_slots(state)),
        ..Candidate::proven([column].into_iter().collect(), estimate)
    }
}

fn of_value(state: &Four, column: Column, value: Value) -> Candidate<Four> {
    if let Some(moves) = value.moves_to_end() {
        return proven(
            state,
            column,
            Proof::within(moves.div_ceil(2) as usize, value > Value::EVEN, empty_slots(state)),
        );
    }
    let confidence = (CONFIDENCE.0 / empty_slots(state) as f64).min(CONFIDENCE.1);
    let chance = logistic(confidence * f64::from(value.points()) / 1000.0);
    let error = ERROR * 2.0 * (chance * (1.0 - chance)).sqrt();
    Candidate::estimated(
        [column].into_iter().collect(),
        Estimate::of_two(state.board().mover(), chance, 0.0),
        error,
    )
}

/// What can be proven of `position`, and of each of `columns` that `is_wanted`, and of the first that is best.
fn prove(
    position: &Position,
    columns: &[Column],
    is_wanted: impl Fn(Column) -> bool,
    budget: &Budget,
) -> (Option<Proof>, Vec<Option<Proof>>) {
    let mut prover = Prover::new(budget);
    let children: Vec<_> = columns.iter().filter_map(|column| position.play(column.index()).ok()).collect();
    let root = prover.result(position);
    let result = |(&column, child)| is_wanted(column).then(|| prover.result(child)).flatten();
    let results: Vec<_> = columns.iter().zip(&children).map(result).collect();
    let root = root.map(|root| prover.sharpen(position, root));
    if let Some(lost) = root.filter(|root| root.score < 0 && !root.is_sharp) {
        // Nothing is known to last longer than anything else.
        return (root, vec![Some(lost); columns.len()]);
    }
    let mut proofs = vec![None; columns.len()];
    if let Some(root) = root {
        let may_keep =
            |place: usize| results[place].is_none_or(|result| result.score == -root.score.signum());
        let best = (0..columns.len()).find(|&place| may_keep(place) && prover.keeps(&children[place], root));
        if let Some(place) = best {
            proofs[place] = Some(root);
        }
    }
    for ((proof, result), child) in proofs.iter_mut().zip(results).zip(&children) {
        *proof = proof.or_else(|| Some(prover.sharpen(child, result?).turned()));
    }
    (root, proofs)
}

impl Evaluator for FourAnalyser {
    type Game = Four;

    fn value(&self, state: &Four) -> Estimate {
        let (column, value) = self.searched(state, 0, &Budget::unlimited())[0];
        of_value(state, column, value).estimate
    }
}

impl Analyser for FourAnalyser {
    fn effort(&self, state: &Four) -> Effort {
        let (analysis, review) = if state.board().shape() == Shape::STANDARD {
            (30_000_000, 15_000_000)
        } else {
            (5_000_000, 400_000)
        };
        Effort { analysis, review, forecast: 0 }
    }

    fn analyse(
        &self,
        Scene(state): &Scene,
        question: &Question<Four>,
        budget: &mut Budget,
        _: &mut Rng,
    ) -> Vec<Candidate<Four>> {
        let Some(seat) = state.to_move().seat() else { return Vec::new() };
        let glance = GLANCE_NODES / state.board().shape().cost_of_a_node();
        let mut columns: Vec<_> =
            self.searched(state, glance, budget).into_iter().map(|(column, _)| column).collect();
        // If every column loses at once, the opponent may yet miss its other threat.
        let threats = state.board().threats(seat.other());
        columns.sort_by_key(|&column| {
            !state.board().landing(column).is_some_and(|slot| threats.contains(&slot))
        });
        let turn = |column| Turn::<Four>::from_slice(&[column]);
        let is_wanted = |column| question.top > 1 || question.also.contains(&turn(column));
        let (root, proofs) = match state.for_solver() {
            Ok(position) => prove(&position, &columns, is_wanted, budget),
            Err(_) => (None, vec![None; columns.len()]),
        };
        let mut found: Vec<_> = columns
            .iter()
            .zip(&proofs)
            .filter_map(|(&column, &proof)| Some(proven(state, column, proof?)))
            .collect();
        let has_best =
            root.is_some_and(|root| proofs.iter().flatten().any(|proof| proof.score >= root.score));
        if !has_best
            || columns.iter().zip(&proofs).any(|(&column, proof)| proof.is_none() && is_wanted(column))
        {
            let mut others = self.estimated(state, budget);
            others.retain(|other| found.iter().all(|known| known.turn != other.turn));
            others.sort_by_key(|other| columns.iter().position(|&column| column == other.turn[0]));
            // No column is better than a position that is drawn or lost.
            let most = root
                .filter(|root| root.score <= 0)
                .map_or(1.0, |root| f64::from(root.score.signum() + 1) * 0.499);
            for other in others.iter_mut().filter(|other| other.estimate.chance(seat) > most) {
                other.estimate = Estimate::of_two(seat, most, -(empty_slots(state) as f32));
            }
            found.append(&mut others);
        }
        question.answer(seat, found)
    }

    fn solve(&self, state: &Four, _: Sight, budget: &mut Budget) -> Option<(Estimate, bool)> {
        let proof = state.for_solver().ok().and_then(|position| Prover::new(budget).result(&position));
        let best = proof.map_or_else(
            || self.estimated(state, budget).swap_remove(0),
            |proof| proven(state, Column(0), proof),
        );
        Some((best.estimate, best.exact))
    }
}
