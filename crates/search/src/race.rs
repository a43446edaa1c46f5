//! The search while chance or secrets remain. It deals what is hidden many times, and follows each of the best
//! turns up in each deal. Turns drop out as they fall behind.

use parlour_core::{Game, Rng, Seat};

use crate::budget::Budget;
use crate::candidate::{Candidate, Look, Question};
use crate::draws::Draws;
use crate::estimate::Estimate;
use crate::evaluator::{Evaluator, Valued};
use crate::minimax::{Minimax, Reach, Window};
use crate::play_out::play_out;
use crate::turn::after;

/// How many deals a turn's value with no search counts for.
const PRIOR_DEALS: f64 = 14.0;
/// A turn drops out when it is this many standard errors behind.
const DOUBT: f64 = 2.0;
/// After so many deals, the next are followed a round further: by then a short look's bias outweighs its noise.
const FURTHER_AFTER: [usize; 2] = [120, 1000];
/// Each batch of deals is this many jobs, so that two threads have a share.
const JOBS: usize = 2;

/// A turn, and what it was worth in each deal so far.
struct Runner<G: Game> {
    /// Its estimate is the mean over the deals, drawn towards the value with no search while they are few.
    standing: Valued<G>,
    worths: Vec<f64>,
}

impl<G: Game> Runner<G> {
    fn add(&mut self, seat: Seat, value: &Estimate) {
        self.worths.push(value.worth(seat));
        let mean = self.standing.estimate;
        self.standing.estimate = mean.moved(&mean, value, 1.0 / self.weight());
    }

    fn weight(&self) -> f64 {
        self.worths.len() as f64 + PRIOR_DEALS
    }

    fn worth(&self, seat: Seat) -> f64 {
        self.standing.estimate.worth(seat)
    }

    /// Of its worth in one deal.
    fn variance(&self, seat: Seat) -> f64 {
        let mean = self.worth(seat);
        let squares: f64 = self.worths.iter().map(|worth| (worth - mean) * (worth - mean)).sum();
        if self.worths.is_empty() {
            mean.abs() * (1.0 - mean).abs()
        } else {
            squares / self.worths.len() as f64
        }
    }

    /// Whether it may yet prove better than `leader`. Both met the same deals, so only their differences count.
    fn may_catch(&self, leader: &Self, seat: Seat) -> bool {
        let gap = leader.worth(seat) - self.worth(seat);
        let squares: f64 = leader.worths.iter().zip(&self.worths).map(|(a, b)| (a - b - gap).powi(2)).sum();
        // A few deals can agree by chance, so they start from one that differs as much as deals do.
        let variance =
            (squares + leader.variance(seat).max(self.variance(seat))) / (self.worths.len() + 1) as f64;
        gap * gap * self.weight() < DOUBT * DOUBT * variance
    }

    fn candidate(self, state: &G, seat: Seat) -> Candidate<G> {
        let error = 1.96 * (self.variance(seat) / self.weight()).sqrt();
        let Valued { turn, estimate } = self.standing;
        match Estimate::of_result(&after(state, &turn)) {
            Some(result) => Candidate::proven(turn, result),
            None => Candidate::estimated(turn, estimate, error),
        }
    }
}

pub(crate) fn rank<E: Evaluator>(
    evaluator: &E,
    scene: &<E::Game as Game>::Scene,
    seat: Seat,
    question: &Question<E::Game>,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Vec<Candidate<E::Game>> {
    let (state, deal) = (E::Game::imagine(scene, rng), evaluator.dealer(scene));
    let mut runners = entrants(evaluator, &state, question, budget);
    while runners.len() > 1 || question.top > 1 {
        let so_far = runners[0].worths.len();
        let further = FURTHER_AFTER.iter().filter(|&&deals| so_far >= deals).count();
        let horizon = evaluator.horizon(&state).saturating_add(further * state.seats());
        let deals = 2 + so_far / (10 * JOBS);
        let job = |&seed: &u64, budget: &mut Budget| {
            let (mut rng, mut values) = (Rng::new(seed), Vec::new());
            while values.len() < deals * runners.len() && budget.spend(1) {
                let (state, draws) = (deal(&mut rng, budget), Draws::new(&mut rng));
                values.extend(runners.iter().map(|Runner { standing: Valued { turn, .. }, .. }| {
                    match question.look {
                        Look::PlayOut => play_out(evaluator, after(&state, turn), draws, horizon, budget),
                        Look::Minimax => Minimax::new(evaluator, seat, Reach::Horizon(horizon), budget)
                            .value_after(&state, turn, Window::above(f64::NEG_INFINITY, draws)),
                    }
                }));
            }
            values
        };
        let Some(values) = budget.share_out(&[(); JOBS].map(|()| rng.next_u64()), job) else { break };
        for (value, place) in values.iter().flatten().zip((0..runners.len()).cycle()) {
            runners[place].add(seat, value);
        }
        runners.sort_by(|a, b| b.worth(seat).total_cmp(&a.worth(seat)));
        let mut others = runners.split_off(question.top.min(runners.len()));
        others.retain(|other| {
            question.also.contains(&other.standing.turn) || other.may_catch(&runners[runners.len() - 1], seat)
        });
        runners.append(&mut others);
    }
    question.answer(seat, runners.into_iter().map(|runner| runner.candidate(&state, seat)).collect())
}

/// The turns that were asked about, and the others that look best.
fn entrants<E: Evaluator>(
    evaluator: &E,
    state: &E::Game,
    question: &Question<E::Game>,
    budget: &mut Budget,
) -> Vec<Runner<E::Game>> {
    let mut entrants = evaluator.entrants(state, question.top, budget);
    for turn in &question.also {
        entrants.retain(|other| !evaluator.are_alike(state, &other.turn, turn));
        entrants.push(Valued { turn: turn.clone(), estimate: evaluator.weigh(state, turn) });
    }
    entrants.into_iter().map(|standing| Runner { standing, worths: Vec::new() }).collect()
}
