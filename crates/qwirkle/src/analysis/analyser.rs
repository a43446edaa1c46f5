//! What Qwirkle supplies to the one analysis.

use std::collections::HashSet;
use std::sync::Arc;

use parlour_core::{Game, Rng};
use parlour_learn::Network;
use parlour_search::{Analyser, Budget, Draws, Effort, Estimate, Evaluator, Replies, Turn, Valued};

use super::chances::{of_leads, sharpness_after};
use super::evaluation::{Breadth, Judge, LISTING_NODES, shortlist};
use super::inference::Dealer;
use super::network::built_in_for;
use super::outlook::{Outlook, Prospect};
use super::weights::Weights;
use crate::imagine::Knowledge;
use crate::tiles::HAND;
use crate::{Action, Phase, PowerUp, Qwirkle, Scene};

/// How many turns enter a search, and how far behind the best they may start, in points.
const ENTRANTS: usize = 16;
const HEAD_START: f32 = 6.0;
/// Turns with the same tiles whose leads are this close are mirror images.
const MIRRORED: f32 = 1e-3;
/// How a reply is chosen: among so many turns, within so many points of the first by the hand-made weights.
const REPLIES: Breadth = Breadth { turns: 4, thorough: false, enough: f32::INFINITY };
const MARGIN: f32 = 3.0;
/// A seat might well play its second-best turn, if that is no more than so many points behind.
const PLAUSIBLE: f32 = 0.25;
/// With no more tiles in the bag than this, a search goes on to the end of the game.
const LAST_TILES: usize = 6;
/// How many ways to draw are tried for the value of a position in which tiles are yet to be drawn.
const DRAWS: u64 = 8;

/// Qwirkle's whole turns and value. A node is one turn listed, and asking the network counts as 40.
///
/// ```
/// use parlour_core::{Options, Rng, Seat, Stop, Table};
/// use parlour_qwirkle::{Qwirkle, QwirkleAnalyser};
/// use parlour_search::{Analyser, Budget, Question};
///
/// let mut table = Table::<Qwirkle>::new(&Options::default(), 7)?;
/// table.settle();
/// let (scene, mut budget) = (table.view(Some(Seat::FIRST)).scene, Budget::of_nodes(50_000, &Stop::default()));
/// let best = QwirkleAnalyser::default().analyse(&scene, &Question::top(3), &mut budget, &mut Rng::new(0));
/// assert!(best[0].estimate.chance(Seat::FIRST) >= best[2].estimate.chance(Seat::FIRST));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct QwirkleAnalyser {
    /// In place of the built-in network for the game's options.
    pub(crate) network: Option<Arc<Network>>,
}

impl QwirkleAnalyser {
    pub(crate) fn network_for(&self, state: &Qwirkle) -> &Network {
        self.network.as_deref().unwrap_or_else(|| built_in_for(state.settings))
    }

    pub(crate) fn outlook<'a>(&'a self, state: &'a Qwirkle) -> Outlook<'a> {
        Outlook::new(state, self.network_for(state))
    }

    /// The turn that the seat to play takes with no search, and then the next best if it is plausible too.
    pub(crate) fn glance(
        &self,
        state: &Qwirkle,
        enough: f64,
        budget: &mut Budget,
    ) -> (Prospect, Option<Prospect>) {
        let mut outlook = self.outlook(state);
        let mut likely = outlook.likely(REPLIES, MARGIN, budget);
        let (mut best, mut second) = (likely.next().expect("the seat is to play"), None::<Prospect>);
        while best.estimate.worth(state.seat) < enough
            && let Some(other) = likely.next()
        {
            let other = if other.lead > best.lead { std::mem::replace(&mut best, other) } else { other };
            second = second.filter(|second| second.lead >= other.lead).or(Some(other));
        }
        (best, second.filter(|second| second.lead + PLAUSIBLE >= best.lead))
    }
}

impl Evaluator for QwirkleAnalyser {
    type Game = Qwirkle;

    fn value(&self, state: &Qwirkle) -> Estimate {
        if state.phase == Phase::Play {
            return self.glance(state, f64::INFINITY, &mut Budget::unlimited()).0.estimate;
        }
        Estimate::mean((0..DRAWS).map(|seed| {
            let mut state = state.clone();
            Draws::new(&mut Rng::new(seed)).settle(&mut state, &mut Vec::new());
            (Estimate::of_result(&state).unwrap_or_else(|| self.value(&state)), 1.0)
        }))
    }

    fn turns(&self, state: &Qwirkle, limit: usize) -> Vec<Turn<Qwirkle>> {
        let (mut judge, mut all) = (Judge::new(state, Weights::tuned_for(state.settings)), Vec::new());
        each_distinct_turn(state, |turn| all.push(judge.candidate(turn)));
        all.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        all.iter().take(limit).map(|candidate| candidate.turn.actions().collect()).collect()
    }

    fn are_alike(&self, _state: &Qwirkle, one: &Turn<Qwirkle>, other: &Turn<Qwirkle>) -> bool {
        let deed = |&action: &Action| match action {
            Action::Wild(tile, cell) => Some(Action::Place(tile, cell)),
            _ => (action != Action::Done).then_some(action),
        };
        let is_within = |one: &[Action], other: &[Action]| {
            one.iter().filter_map(deed).all(|done| other.iter().filter_map(deed).any(|other| other == done))
        };
        is_within(one, other) && is_within(other, one)
    }

    fn weigh(&self, state: &Qwirkle, turn: &Turn<Qwirkle>) -> Estimate {
        let turn = state.turn_of(turn).expect("the turn is whole and legal");
        self.outlook(state).prospect(&turn, &mut Budget::unlimited()).estimate
    }

    /// Those that spend the same tiles get half of the places at most, and mirror images one.
    fn entrants(&self, state: &Qwirkle, count: usize, budget: &mut Budget) -> Vec<Valued<Qwirkle>> {
        let mut outlook = self.outlook(state);
        // The likely ones go first, as a WILD can offer more turns than a small budget pays for.
        let likely = shortlist(state, ENTRANTS.max(2 * count)).candidates;
        let mut all: Vec<_> =
            likely.iter().map(|candidate| outlook.prospect(&candidate.turn, budget)).collect();
        each_distinct_turn(state, |turn| {
            if !budget.is_exhausted() {
                all.push(outlook.prospect(turn, budget));
            }
        });
        let places = |prospect: &Prospect| !prospect.candidate.turn.placed().is_empty();
        if has_swapped_enough(state) && all.iter().any(places) {
            all.retain(places);
        }
        all.sort_by(|a, b| b.lead.total_cmp(&a.lead));
        let mut seen = HashSet::new();
        all.retain(|prospect| seen.insert(prospect.candidate.turn.result()));
        let (mut entrants, mut spare) = (Vec::<&Prospect>::new(), Vec::new());
        for prospect in &all {
            if entrants.len() >= count
                && (entrants.len() >= ENTRANTS || prospect.lead + HEAD_START < all[0].lead)
            {
                break;
            }
            let mut alike =
                entrants.iter().filter(|other| other.candidate.turn.spent == prospect.candidate.turn.spent);
            let is_new = alike.clone().count() < ENTRANTS / 2
                && alike.all(|other| other.lead - prospect.lead > MIRRORED);
            if is_new { entrants.push(prospect) } else { spare.push(prospect) }
        }
        spare.truncate(count.saturating_sub(entrants.len()));
        entrants.into_iter().chain(spare).map(Prospect::valued).collect()
    }

    fn replies(&self, state: &Qwirkle, enough: f64, budget: &mut Budget) -> Replies<Qwirkle> {
        let (best, second) = self.glance(state, enough, budget);
        [&best].into_iter().chain(&second).map(Prospect::valued).collect()
    }

    /// Until the seat's own next turn. The value knows little of how a game ends, so the last tiles are played out.
    fn horizon(&self, state: &Qwirkle) -> usize {
        if state.unplaced.len() <= HAND * state.seats() + LAST_TILES { usize::MAX } else { state.seats() - 1 }
    }

    fn soften(&self, state: &Qwirkle, result: Estimate, turns: usize) -> Estimate {
        if turns == 0 {
            result
        } else {
            of_leads(state.seats(), sharpness_after(state, turns), |seat| result.lead(seat))
        }
    }

    fn dealer(&self, scene: &Scene) -> impl Fn(&mut Rng, &mut Budget) -> Qwirkle + Sync {
        let dealer = Dealer::new(Knowledge::new(scene));
        move |rng: &mut Rng, budget: &mut Budget| dealer.deal(rng, budget)
    }

    fn is_endgame(&self, scene: &Scene) -> bool {
        scene.phase == Phase::Play && scene.bag_size == 0 && Knowledge::new(scene).is_complete()
    }

    fn promising(&self, state: &Qwirkle, width: usize, budget: &mut Budget) -> (Vec<Turn<Qwirkle>>, bool) {
        let list = shortlist(state, width);
        budget.spend(LISTING_NODES + list.seen as u64);
        let turns = list.candidates.iter().map(|candidate| candidate.turn.actions().collect()).collect();
        (turns, list.seen == list.candidates.len())
    }
}

impl Analyser for QwirkleAnalyser {
    fn effort(&self, _state: &Qwirkle) -> Effort {
        Effort { analysis: 4_000_000, review: 250_000, forecast: 100_000 }
    }
}

/// A tile that fits can be laid with a WILD or without, to the same end.
fn each_distinct_turn(state: &Qwirkle, mut visit: impl FnMut(&crate::turn::Turn)) {
    let mut seen = HashSet::new();
    state.each_turn(&mut |turn| {
        if !turn.fires(PowerUp::Wild) || seen.insert(turn.result()) {
            visit(turn);
        }
    });
}

/// Opening the board can be a small loss, so players who only count would swap until the game was drawn.
/// After a round of that, only a swap that wins on the spot is wanted.
fn has_swapped_enough(state: &Qwirkle) -> bool {
    let own = state.scores[state.seat.index()];
    let leads = state.all_seats().all(|seat| seat == state.seat || state.scores[seat.index()] < own);
    state.idle >= state.settings.seats && !(leads && state.idle + 1 == state.settings.idle_limit())
}
