//! `hard-v1`: the `hard` of the first release, kept as a fixed yardstick. A test pins its games, so it keeps
//! its own search.
//!
//! While tiles are hidden, it deals them many times, searches each of its best turns by minimax in each deal,
//! and drops turns as they fall behind.

mod draws;
mod endgame;
mod minimax;

use parlour_core::Rng;
use parlour_search::Budget;

use self::draws::Draws;
use self::minimax::{Minimax, Window};
use crate::Scene;
use crate::analysis::evaluation::{Candidate, shortlist};
use crate::analysis::weights::Weights;
use crate::imagine::Knowledge;
use crate::turn::Turn;

/// Turns looked at for one decision.
pub(super) const NODES: u64 = 8_000_000;
/// How many turns enter the race.
const ENTRANTS: usize = 16;
/// How many deals a turn's worth with no search counts for.
const PRIOR_DEALS: f32 = 6.0;
/// How far behind a turn may be, in points, over the square root of the deals so far.
const REACH: f32 = 8.0;
/// What winning is worth beyond the lead, so that the end comes sooner when ahead and later when behind.
const PRIZE: f32 = 10.0;

/// A turn, and its values in the deals so far.
struct Runner {
    candidate: Candidate,
    /// The value that it would have with no search.
    prior: f32,
    total: f32,
}

impl Runner {
    /// The mean, drawn towards the prior while the deals are few.
    fn standing(&self, deals: usize) -> f32 {
        (self.total + PRIOR_DEALS * self.prior) / (deals as f32 + PRIOR_DEALS)
    }
}

pub(super) fn plan(scene: &Scene, budget: &mut Budget, rng: &mut Rng) -> Option<Turn> {
    let knowledge = Knowledge::new(scene);
    let state = knowledge.imagine(rng);
    if knowledge.is_complete() {
        return endgame::best_turn(&state, budget);
    }
    let mut minimax = Minimax::new(state.seat, Weights::tuned_for(state.settings), budget);
    minimax.prize = PRIZE;
    let runner = |candidate: Candidate| Runner {
        candidate,
        prior: state.lead(state.seat) + candidate.worth,
        total: 0.0,
    };
    let mut runners: Vec<_> = shortlist(&state, ENTRANTS).candidates.into_iter().map(runner).collect();
    let mut deals = 0;
    while runners.len() > 1 && run_one_deal(&mut runners, &knowledge, &mut minimax, rng) {
        deals += 1;
        let best = runners.iter().map(|runner| runner.standing(deals)).fold(f32::MIN, f32::max);
        let reach = REACH / (deals as f32 + PRIOR_DEALS).sqrt();
        runners.retain(|runner| runner.standing(deals) >= best - reach);
    }
    let best = runners.iter().min_by(|a, b| b.standing(deals).total_cmp(&a.standing(deals)))?;
    Some(best.candidate.turn)
}

/// Adds one deal's value to every runner, or to none if the budget ends first.
fn run_one_deal(runners: &mut [Runner], knowledge: &Knowledge, minimax: &mut Minimax, rng: &mut Rng) -> bool {
    let state = knowledge.imagine(rng);
    minimax.draws = Draws::shuffled(&state, rng);
    let window = Window::new(state.settings.seats + 1, f32::NEG_INFINITY);
    let mut values = Vec::with_capacity(runners.len());
    for runner in &*runners {
        values.push(minimax.value_after(&state, &runner.candidate, window));
        if !minimax.budget.spend(1) {
            return false;
        }
    }
    runners.iter_mut().zip(values).for_each(|(runner, value)| runner.total += value);
    true
}
