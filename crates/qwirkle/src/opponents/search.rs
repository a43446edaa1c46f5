//! The search of `hard`, `expert` and the analysis.
//!
//! While tiles are hidden, it deals them many times and plays each of its best turns on for a round in each
//! deal, every seat by what it can see. Turns drop out as they fall behind.

use parlour_core::{Rng, Thinking};
use parlour_search::Budget;

use super::draws::{Drawn, Draws};
use super::endgame;
use super::evaluation::{Breadth, Shortlist, shortlist};
use super::inference::Dealer;
use super::network::Network;
use super::outlook::{Outlook, Prospect};
use crate::imagine::Knowledge;
use crate::turn::Turn;
use crate::{Phase, Qwirkle, Scene, Scoring};

pub(super) const HARD_NODES: u64 = 1_500_000;
pub(super) const EXPERT_NODES: u64 = 24_000_000;
/// How many turns enter the race, and how far behind the best they may start, in points.
const ENTRANTS: usize = 16;
const HEAD_START: f32 = 6.0;
/// How many deals a turn's outlook counts for.
const PRIOR_DEALS: f32 = 14.0;
/// A turn drops out when it is this many standard errors behind.
const DOUBT: f32 = 2.0;
/// How each turn of a deal is chosen: among so many, within so many points of the first.
const REPLIES: Breadth = Breadth { turns: 4, thorough: false, enough: f32::INFINITY };
const MARGIN: f32 = 3.0;
/// With no more tiles in the bag than this, a deal is played to the end of the game.
const LAST_TILES: usize = 6;
/// Each batch of deals is this many jobs, so that the threads have a share.
const JOBS: usize = 2;

pub(super) fn plan(scene: &Scene, budget: &mut Budget, rng: &mut Rng) -> Option<Turn> {
    Search::new(scene, rng).best_turn(Aim::Choice, budget, rng).map(|(turn, _)| turn)
}

/// The turn that a seat plays in a deal, with no search, and the final lead that it promises.
pub(crate) fn glance(state: &Qwirkle) -> (Turn, f32) {
    let (list, budget) = (&mut Shortlist::default(), &mut Budget::new(&Thinking::new(Rng::new(0)), u64::MAX));
    let best = Outlook::new(state, Network::learnt_for(state.settings)).best(REPLIES, MARGIN, list, budget);
    (best.candidate.turn, best.lead)
}

/// What is wanted of a search for the best turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Only the turn that wins most often, so the search ends as soon as that is clear.
    Choice,
    /// The turn with the greatest lead, and that lead as closely as the budget allows.
    Value,
}

/// A turn, and what it was worth in each deal so far.
struct Runner {
    turn: Turn,
    prior: f32,
    values: Vec<f32>,
    /// Their mean, drawn towards the prior while they are few.
    standing: f32,
}

impl Runner {
    fn extend(&mut self, values: impl Iterator<Item = f32>) {
        self.values.extend(values);
        let total = self.values.iter().sum::<f32>() + PRIOR_DEALS * self.prior;
        self.standing = total / (self.values.len() as f32 + PRIOR_DEALS);
    }

    /// Whether it may yet prove better than `leader`. Both met the same deals, so only their differences count.
    fn may_catch(&self, leader: &Self) -> bool {
        let (gap, deals) = (leader.standing - self.standing, self.values.len() as f32);
        let squares: f32 =
            leader.values.iter().zip(&self.values).map(|(a, b)| (a - b - gap) * (a - b - gap)).sum();
        // A few deals can agree by chance, so they start from the spread of one that differs by 8 points.
        let variance = (squares + 64.0) / (deals + 1.0);
        gap * gap * (deals + PRIOR_DEALS) <= DOUBT * DOUBT * variance
    }
}

/// A search for the seat that plays, from what one scene shows.
pub(crate) struct Search<'a> {
    /// One deal of the hidden tiles.
    state: Qwirkle,
    /// `None` once nothing is hidden.
    dealer: Option<Dealer>,
    pub(super) network: &'a Network,
}

impl Search<'_> {
    pub(crate) fn new(scene: &Scene, rng: &mut Rng) -> Self {
        let knowledge = Knowledge::new(scene);
        let state = knowledge.imagine(rng);
        let dealer = (!knowledge.is_complete()).then(|| Dealer::new(knowledge, &state));
        Self { network: Network::learnt_for(state.settings), state, dealer }
    }

    /// The best turn, and its value.
    pub(crate) fn best_turn(&self, aim: Aim, budget: &mut Budget, rng: &mut Rng) -> Option<(Turn, f32)> {
        let Some(dealer) = &self.dealer else { return endgame::best_turn(&self.state, budget) };
        let mut runners = self.runners(&self.entrants(budget), aim);
        while (runners.len() > 1 || aim == Aim::Value) && self.run(&mut runners, dealer, aim, budget, rng) {
            runners.sort_by(|a, b| b.standing.total_cmp(&a.standing));
            let mut others = runners.split_off(1);
            others.retain(|other| other.may_catch(&runners[0]));
            runners.append(&mut others);
        }
        runners.first().map(|best| (best.turn, best.standing))
    }

    /// The value of each of `turns`, over the same deals.
    pub(crate) fn turn_values(&self, turns: &[Turn], budget: &mut Budget, rng: &mut Rng) -> Vec<f32> {
        let mut outlook = Outlook::new(&self.state, self.network);
        let prospects: Vec<_> = turns.iter().map(|turn| outlook.prospect(turn, budget)).collect();
        let Some(dealer) = &self.dealer else {
            let candidates: Vec<_> = prospects.iter().map(|prospect| prospect.candidate).collect();
            return endgame::values(&self.state, &candidates, budget);
        };
        let mut runners = self.runners(&prospects, Aim::Value);
        while !runners.is_empty() && self.run(&mut runners, dealer, Aim::Value, budget, rng) {}
        runners.iter().map(|runner| runner.standing).collect()
    }

    /// The turns with the best outlook, best first. Those that spend the same tiles get half of the places at most.
    fn entrants(&self, budget: &mut Budget) -> Vec<Prospect> {
        let mut outlook = Outlook::new(&self.state, self.network);
        // The likely ones go first, as a WILD can offer more turns than a small budget pays for.
        let likely = shortlist(&self.state, ENTRANTS).candidates;
        let mut all: Vec<_> =
            likely.iter().map(|candidate| outlook.prospect(&candidate.turn, budget)).collect();
        self.state.each_turn(&mut |turn| {
            if !budget.is_exhausted() {
                all.push(outlook.prospect(turn, budget));
            }
        });
        let places = |prospect: &Prospect| !prospect.candidate.turn.placed().is_empty();
        if self.has_swapped_enough() && all.iter().any(places) {
            all.retain(places);
        }
        all.sort_by(|a, b| b.lead.total_cmp(&a.lead));
        let mut entrants: Vec<Prospect> = Vec::new();
        for prospect in all.iter().take_while(|prospect| prospect.lead + HEAD_START >= all[0].lead) {
            let turn = &prospect.candidate.turn;
            let alike =
                entrants.iter().map(|other| &other.candidate.turn).filter(|other| other.spent == turn.spent);
            if entrants.len() < ENTRANTS
                && alike.clone().count() < ENTRANTS / 2
                && alike.clone().all(|other| other != turn)
            {
                entrants.push(*prospect);
            }
        }
        entrants
    }

    /// Opening the board can be a small loss, so players who only count would swap until the game was drawn.
    /// After a round of that, only a swap that wins on the spot is wanted.
    fn has_swapped_enough(&self) -> bool {
        let Self { state, .. } = self;
        let own = state.scores[state.seat.index()];
        let leads = state.all_seats().all(|seat| seat == state.seat || state.scores[seat.index()] < own);
        state.idle >= state.settings.seats && !(leads && state.idle + 1 == state.settings.idle_limit())
    }

    fn runners(&self, prospects: &[Prospect], aim: Aim) -> Vec<Runner> {
        let runner = |prospect: &Prospect| {
            let prior = self.worth(prospect.lead, spread(&self.state), aim);
            Runner { turn: prospect.candidate.turn, prior, values: Vec::new(), standing: prior }
        };
        prospects.iter().map(runner).collect()
    }

    /// Adds a batch of deals to every runner, or to none if the budget ends first.
    fn run(
        &self,
        runners: &mut [Runner],
        dealer: &Dealer,
        aim: Aim,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> bool {
        let (deals, seeds) = (2 + runners[0].values.len() / (10 * JOBS), [(); JOBS].map(|()| rng.next_u64()));
        let job = |&seed: &u64, budget: &mut Budget| {
            let (mut rng, mut list, mut values) = (Rng::new(seed), Shortlist::default(), Vec::new());
            for _ in 0..deals {
                if !budget.spend(1) {
                    break;
                }
                let state = dealer.deal(&mut rng, &mut list, budget);
                let draws = Draws::shuffled(&state, &mut rng);
                values.extend(runners.iter().map(|runner| {
                    let (lead, spread) = self.play_on(state.clone(), runner.turn, &draws, &mut list, budget);
                    self.worth(lead, spread, aim)
                }));
            }
            values
        };
        let Some(values) = budget.share_out(&seeds, job) else { return false };
        let count = runners.len();
        for (place, runner) in runners.iter_mut().enumerate() {
            runner.extend(values.iter().flatten().copied().skip(place).step_by(count));
        }
        true
    }

    /// The final lead that `turn` promises in one deal, once it is this seat's turn again, and its [`spread`].
    fn play_on(
        &self,
        mut state: Qwirkle,
        mut turn: Turn,
        draws: &Draws,
        list: &mut Shortlist,
        budget: &mut Budget,
    ) -> (f32, f32) {
        let (seat, mut taken) = (state.seat, Drawn::default());
        let to_the_end = state.bag.len() <= LAST_TILES;
        loop {
            state.play_turn(&turn);
            draws.refill(&mut state, &mut taken);
            if state.phase == Phase::Over {
                return (state.lead(seat), 1.0);
            }
            let best = Outlook::new(&state, self.network).best(REPLIES, MARGIN, list, budget);
            if state.seat == seat && !to_the_end {
                return (best.lead, spread(&state));
            }
            turn = best.candidate.turn;
        }
    }

    /// What a lead is worth. To win, a player who is ahead wants safety and one who is behind wants risks, so
    /// a choice bends the lead like the chance of winning. A little stays straight, so that a lost game is
    /// still played well.
    fn worth(&self, lead: f32, spread_then: f32, aim: Aim) -> f32 {
        match aim {
            Aim::Value => lead,
            Aim::Choice => {
                0.15 * lead
                    + 0.85 * spread(&self.state) * lead / (lead * lead + spread_then * spread_then).sqrt()
            }
        }
    }
}

/// About how far luck may yet move a lead: one that is so large wins 17 games in 20.
fn spread(state: &Qwirkle) -> f32 {
    let per_tile = if state.settings.scoring == Scoring::Tiles { 1.0 } else { 3.6 };
    per_tile * (state.unplaced.len().saturating_sub(6).max(2) as f32).sqrt()
}
