//! The level that looks ahead.
//!
//! While tiles are hidden, it deals them many times, searches each of its best turns in each deal, and drops
//! turns as they fall behind. Once it knows every tile, it searches to the end of the game.

use parlour_core::{Rng, Seat, Thinking};
use parlour_search::Budget;

use super::evaluation::{Breadth, Candidate, Judge, Shortlist};
use super::minimax::{Draws, Minimax, Window};
use super::weights::Weights;
use crate::imagine::Knowledge;
use crate::turns::Turn;
use crate::{Phase, Qwirkle, Scene};

/// Turns looked at for one decision, when there is no deadline.
const NODES: u64 = 8_000_000;
/// More turns than any game has left once its bag is empty, unless UNDO brings tiles back.
const TO_THE_END: usize = 64;
/// How many turns enter the race.
const ENTRANTS: usize = 16;
/// How many deals a turn's worth with no search counts for.
const PRIOR_DEALS: f32 = 6.0;
/// How far behind a turn may be, in points, over the square root of the deals so far.
const REACH: f32 = 8.0;
/// What winning is worth beyond the lead, so that the end comes sooner when ahead and later when behind.
const PRIZE: f32 = 10.0;

pub(super) fn plan(scene: &Scene, thinking: &mut Thinking) -> Option<Turn> {
    let mut budget = Budget::new(thinking, NODES);
    Search::new(scene, scene.viewer()?, &mut budget, &mut thinking.rng)
        .best_turn(Aim::Choice)
        .map(|(turn, _)| turn)
}

/// The best few turns with no search, swaps included.
pub(crate) fn shortlist(state: &Qwirkle, turns: usize) -> Shortlist {
    let mut list = Shortlist::default();
    Judge::new(state, Weights::tuned_for(state.settings)).shortlist(Breadth::thorough(turns), &mut list);
    list
}

/// The best turn with no search, as the search itself would reply.
pub(crate) fn glance(state: &Qwirkle) -> Turn {
    let (mut list, breadth) =
        (Shortlist::default(), Breadth { turns: 1, thorough: false, enough: f32::INFINITY });
    Judge::new(state, Weights::tuned_for(state.settings)).shortlist(breadth, &mut list);
    list.candidates[0].turn
}

/// What is wanted of a search for the best turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Only the turn, so the search ends as soon as that is clear.
    Choice,
    /// Its value too, as closely as the budget allows.
    Value,
}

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

/// A search from what one scene shows, for one seat's lead.
pub(crate) struct Search<'a> {
    knowledge: Knowledge,
    /// The latest deal.
    state: Qwirkle,
    weights: &'static Weights,
    minimax: Minimax<'a>,
    rng: &'a mut Rng,
}

impl<'a> Search<'a> {
    pub(crate) fn new(scene: &Scene, seat: Seat, budget: &'a mut Budget, rng: &'a mut Rng) -> Self {
        let knowledge = Knowledge::new(scene);
        let state = knowledge.imagine(rng);
        let weights = Weights::tuned_for(state.settings);
        Self { knowledge, state, weights, minimax: Minimax::new(seat, weights, budget), rng }
    }

    /// The best turn of the seat that plays, and its value.
    pub(crate) fn best_turn(&mut self, aim: Aim) -> Option<(Turn, f32)> {
        match self.state.phase {
            Phase::Play if self.is_endgame() => self.solve(),
            Phase::Play => self.race(aim),
            _ => None,
        }
    }

    /// The value of each of the playing seat's `turns`, over the same deals.
    pub(crate) fn turn_values(&mut self, turns: &[Turn]) -> Vec<f32> {
        let mut judge = Judge::new(&self.state, self.weights);
        let candidates: Vec<_> = turns.iter().map(|turn| judge.candidate(turn)).collect();
        self.estimate(|minimax, state, window| {
            candidates.iter().map(|candidate| minimax.value_after(state, candidate, window)).collect()
        })
    }

    /// Whether counting tiles leaves nothing hidden.
    fn is_endgame(&self) -> bool {
        self.state.bag.is_empty() && self.state.phase != Phase::Draw && self.knowledge.uncertain_hands() <= 1
    }

    /// Deals the hidden tiles anew, and gives the window for a search to the seat's next turn.
    fn deal(&mut self) -> Window {
        self.state = self.knowledge.imagine(self.rng);
        self.minimax.draws = Draws::shuffled(&self.state, self.rng);
        Window::new(self.state.settings.seats + 1, f32::NEG_INFINITY)
    }

    /// Searches the best turns in deal after deal, and drops each when it can no longer catch up.
    fn race(&mut self, aim: Aim) -> Option<(Turn, f32)> {
        let lead = self.minimax.lead(&self.state);
        if aim == Aim::Choice {
            self.minimax.prize = PRIZE;
        }
        let entrants = shortlist(&self.state, ENTRANTS).candidates.into_iter();
        let mut runners: Vec<_> = entrants
            .map(|candidate| Runner { candidate, prior: lead + candidate.worth, total: 0.0 })
            .collect();
        let mut deals = 0;
        while (runners.len() > 1 || aim == Aim::Value) && self.run_one_deal(&mut runners) {
            deals += 1;
            let best = runners.iter().map(|runner| runner.standing(deals)).fold(f32::MIN, f32::max);
            let reach = REACH / (deals as f32 + PRIOR_DEALS).sqrt();
            runners.retain(|runner| runner.standing(deals) >= best - reach);
        }
        let best = runners.iter().min_by(|a, b| b.standing(deals).total_cmp(&a.standing(deals)))?;
        Some((best.candidate.turn, if deals == 0 { lead } else { best.total / deals as f32 }))
    }

    /// Adds one deal's value to every runner, or to none if the budget ends first.
    fn run_one_deal(&mut self, runners: &mut [Runner]) -> bool {
        let window = self.deal();
        let mut values = Vec::with_capacity(runners.len());
        for runner in &*runners {
            values.push(self.minimax.value_after(&self.state, &runner.candidate, window));
            if !self.minimax.budget.spend(1) {
                return false;
            }
        }
        runners.iter_mut().zip(values).for_each(|(runner, value)| runner.total += value);
        true
    }

    /// Searches to the end of the game, ever wider, until no turn is left out or the budget ends.
    fn solve(&mut self) -> Option<(Turn, f32)> {
        let mut best = (*shortlist(&self.state, 1).candidates.first()?, self.minimax.lead(&self.state));
        self.minimax.width = 1;
        loop {
            let list = shortlist(&self.state, 8 * self.minimax.width);
            self.minimax.approximate = list.seen > list.candidates.len();
            // The favourite goes first, so a turn that beats it is better even if the pass is cut short.
            let (favourite, mut alpha) = (best.0, f32::NEG_INFINITY);
            let others = list.candidates.into_iter().filter(|other| other.turn != favourite.turn);
            for candidate in std::iter::once(favourite).chain(others) {
                let value = self.minimax.value_after(&self.state, &candidate, Window::new(TO_THE_END, alpha));
                if !self.minimax.budget.spend(1) {
                    return Some((best.0.turn, best.1));
                }
                if value > alpha {
                    (best, alpha) = ((candidate, value), value);
                }
            }
            if !self.minimax.widen() {
                return Some((best.0.turn, best.1));
            }
        }
    }

    /// The mean of `values` over many deals or, in an endgame, the widest search that the budget allows.
    fn estimate(&mut self, values: impl Fn(&mut Minimax, &Qwirkle, Window) -> Vec<f32>) -> Vec<f32> {
        let (endgame, mut means) = (self.is_endgame(), Vec::new());
        for round in 1.. {
            let window = if endgame { Window::new(TO_THE_END, f32::NEG_INFINITY) } else { self.deal() };
            let latest = values(&mut self.minimax, &self.state, window);
            let complete = self.minimax.budget.spend(1);
            if round == 1 || complete && endgame {
                means = latest;
            } else if complete {
                means
                    .iter_mut()
                    .zip(latest)
                    .for_each(|(mean, value)| *mean += (value - *mean) / round as f32);
            }
            if !complete || endgame && !self.minimax.widen() {
                break;
            }
        }
        means
    }
}
