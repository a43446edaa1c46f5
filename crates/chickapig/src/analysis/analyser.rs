//! Chickapig's own analysis. A turn has up to hundreds of millions of ways, so beams find them, and the six
//! rolls are few enough to search them all.

use std::sync::Arc;

use parlour_core::{Game, Rng, Seat};
use parlour_learn::{Network, logistic, logit};
use parlour_search::{
    Analyser, Budget, Candidate, Effort, Estimate, Evaluator, Question, Sight, Turn, after,
};

use super::beam::{Beam, Ending};
use super::deepening::{Looked, deepened};
use super::judge::{Case, Judge, WIN, share};
use super::lookahead::ranked;
use super::network::{Learnt, WEIGHTS};
use crate::{Chickapig, Referee, Scene};

/// The rounds of looking at the reply alone, before looking deeper.
const ROUNDS: u32 = 8;
/// What each unit of a beam's width costs, for all six rolls.
const NODES_PER_WIDTH: u64 = 130;
/// The least width of a beam that lists turns.
const LISTING_WIDTH: usize = 32;
/// By the turns looked at after a candidate: how far a longer search moves a chance of a half, 19 times in 20.
const ERRORS: [f64; 5] = [0.12, 0.05, 0.04, 0.03, 0.03];
/// The turns without a point after which a level lays siege, and how many fewer for each point of a clear lead.
const PATIENCE: i32 = 16;
const PATIENCE_PER_POINT: i32 = 4;

/// Chickapig's whole turns, value and analysis.
///
/// ```
/// use parlour_chickapig::{Chickapig, ChickapigAnalyser};
/// use parlour_core::{Options, Rng, Seat, Stop, Table};
/// use parlour_search::{Analyser, Budget, Question, points};
///
/// let mut table = Table::<Chickapig>::new(&Options::default(), 1)?;
/// table.apply_all("roll:2")?;
/// let (scene, mut budget) = (table.view(Some(Seat::FIRST)).scene, Budget::of_nodes(20_000, &Stop::default()));
/// let best = ChickapigAnalyser::default().analyse(&scene, &Question::top(3), &mut budget, &mut Rng::new(0));
/// assert_eq!(best.len(), 3);
/// assert_eq!(points(table.state(), &best[0].turn), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ChickapigAnalyser(pub(crate) Learnt);

impl ChickapigAnalyser {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        Self(Learnt::new(network))
    }
}

impl Default for ChickapigAnalyser {
    fn default() -> Self {
        Self::new(Arc::clone(WEIGHTS.network()))
    }
}

/// The chance of a seat whose turn has ended with this learnt `share`. Training discounts what lies far ahead, so an
/// edge counts for a little more than the network says.
fn chance(share: f64) -> f64 {
    logistic(1.2 * logit(share))
}

/// Whether the mover's rival seems only to defend: nobody has scored for long, or the mover alone has.
fn is_held_off(state: &Referee) -> bool {
    let lead = state.score(state.turn()) - 2 * state.score(state.turn().other());
    i32::from(state.idle_turns()) >= PATIENCE - PATIENCE_PER_POINT * lead.max(0)
}

fn estimate(state: &Referee, seat: Seat, chance: f64) -> Estimate {
    Estimate::of_odds(state, |each| if each == seat { chance } else { 1.0 - chance })
}

impl Evaluator for ChickapigAnalyser {
    type Game = Chickapig;

    fn value(&self, state: &Referee) -> Estimate {
        let mover = if state.moves_left() > 0 { state.turn() } else { state.turn().other() };
        estimate(state, mover, chance(share(self.0.verdict(Case { state, mover, any_roll: false }).claim)))
    }

    fn turns(&self, state: &Referee, limit: usize) -> Vec<Turn<Referee>> {
        let mut beam = Beam::new(&self.0).past_wins(true);
        let endings = beam.endings(state, limit.max(LISTING_WIDTH), limit, &mut Budget::unlimited());
        endings.iter().take(limit).map(|ending| ending.turn_from(state)).collect()
    }

    fn are_alike(&self, state: &Referee, one: &Turn<Referee>, other: &Turn<Referee>) -> bool {
        after(state, one).board() == after(state, other).board()
    }
}

impl Analyser for ChickapigAnalyser {
    fn effort(&self, _state: &Referee) -> Effort {
        Effort { analysis: 250_000, review: 25_000, forecast: 32 * NODES_PER_WIDTH }
    }

    fn analyse(
        &self,
        scene: &Scene,
        question: &Question<Referee>,
        budget: &mut Budget,
        _: &mut Rng,
    ) -> Vec<Candidate<Referee>> {
        let Some((state, seat)) = scene.0.to_move().seat().map(|seat| (&scene.0, seat)) else {
            return Vec::new();
        };
        // A siege's values are no chances, so it is only for a turn that is played and not shown.
        let besieges = question.is_choice() && is_held_off(state);
        let judge = if besieges { self.0.besieging(seat) } else { self.0.clone() };
        let asked: Vec<_> = question.also.iter().map(|turn| Ending::after(&judge, state, turn)).collect();
        let endings = ranked(&judge, state, ROUNDS, question.top, &asked, budget);
        let candidate = |Looked { ending, share, depth }: Looked| {
            let asked = asked.iter().position(|other| other.key == ending.key);
            let turn = asked.map_or_else(|| ending.turn_from(state), |place| question.also[place].clone());
            let (chance, end) = (chance(share), &ending.state);
            match Estimate::of_result(end) {
                Some(result) => Candidate::proven(turn, result),
                None => Candidate::estimated(
                    turn,
                    estimate(end, seat, chance),
                    ERRORS[depth] * 2.0 * (chance * (1.0 - chance)).sqrt(),
                ),
            }
        };
        let mut found: Vec<_> =
            deepened(&judge, &endings, &asked, budget).into_iter().map(candidate).collect();
        if question.is_choice() {
            found.truncate(1);
        }
        question.answer(seat, found)
    }

    /// The value of the best turn for the moves that are left, or its mean over the six rolls.
    fn forecast(&self, state: &Referee, _: Sight, budget: &mut Budget, _: &mut Rng) -> Estimate {
        let width = (budget.left() / NODES_PER_WIDTH).clamp(1, 1024) as usize;
        let by_roll = Beam::new(&self.0).best_by_roll(state, width, &mut Budget::unlimited());
        let chances = by_roll.map(|value| if value == WIN { 1.0 } else { chance(share(value)) });
        let chance = match usize::from(state.moves_left()) {
            0 => chances.iter().sum::<f64>() / chances.len() as f64,
            left => chances[left - 1],
        };
        estimate(state, state.turn(), chance)
    }
}
