//! Minimax with alpha-beta pruning over whole turns, in one deal of the hidden tiles.
//!
//! One seat maximises its lead and all the others minimise it, so pruning is sound for any number of seats.

use arrayvec::ArrayVec;
use parlour_core::{Rng, Seat};
use parlour_search::Budget;

use super::evaluation::{Breadth, Candidate, Judge, Shortlist};
use super::weights::Weights;
use crate::{Action, Phase, Qwirkle, Scoring, Tile};

/// What listing a position's turns costs beyond the turns themselves, in nodes.
const LISTING_NODES: u64 = 30;
/// How many of a position's turns are searched while tiles are hidden.
const WIDTH: usize = 2;
/// How much the last turn of a search counts, as nobody answers it.
const LAST_TURN_SHARE: f32 = 0.7;

/// The order in which each seat will draw. It is fixed for a deal, so that every turn meets the same luck.
#[derive(Default)]
pub(super) struct Draws(ArrayVec<Tile, 108>);

/// How many tiles each seat has drawn in this line of play.
type Drawn = [u8; crate::options::MOST_SEATS];

impl Draws {
    pub(super) fn shuffled(state: &Qwirkle, rng: &mut Rng) -> Self {
        let mut order: ArrayVec<_, _> = state.bag.iter().collect();
        rng.shuffle(&mut order);
        Self(order)
    }

    /// Each seat starts at its own place, so that what one draws does not depend on how many another drew.
    fn refill(&self, state: &mut Qwirkle, drawn: &mut Drawn) {
        let seat = state.seat.index();
        while state.phase == Phase::Draw {
            let start = seat * self.0.len() / state.settings.seats + usize::from(drawn[seat]);
            let (passed, coming) = self.0.split_at(start.min(self.0.len()));
            let mut order = coming.iter().chain(passed).copied().chain(Tile::all());
            let tile =
                order.find(|&tile| state.bag.count(tile) > 0).expect("a draw is due only from a filled bag");
            drawn[seat] = drawn[seat].saturating_add(1);
            state.apply(Action::Draw(tile));
        }
    }
}

/// Where a search stands: the turns still to look at, and the bounds on the value.
#[derive(Clone, Copy)]
pub(super) struct Window {
    depth: usize,
    alpha: f32,
    beta: f32,
    drawn: Drawn,
}

impl Window {
    /// For the exact value `depth` turns ahead, if it is above `alpha`.
    pub(super) fn new(depth: usize, alpha: f32) -> Self {
        Self { depth, alpha, beta: f32::INFINITY, drawn: Drawn::default() }
    }
}

pub(super) struct Minimax<'a> {
    /// The seat whose lead is the value.
    seat: Seat,
    weights: &'a Weights,
    pub(super) budget: &'a mut Budget,
    pub(super) draws: Draws,
    /// How many of a position's turns are searched.
    pub(super) width: usize,
    /// Whether a turn has been left out, or a line of play cut short.
    pub(super) approximate: bool,
    spare_lists: Vec<Shortlist>,
}

impl<'a> Minimax<'a> {
    pub(super) fn new(seat: Seat, weights: &'a Weights, budget: &'a mut Budget) -> Self {
        Self {
            seat,
            weights,
            budget,
            draws: Draws::default(),
            width: WIDTH,
            approximate: false,
            spare_lists: Vec::new(),
        }
    }

    /// The value of playing `candidate` in `state`. It means nothing once the budget is exhausted.
    pub(super) fn value_after(&mut self, state: &Qwirkle, candidate: &Candidate, mut window: Window) -> f32 {
        let mut next = state.clone();
        next.play_turn(&candidate.turn);
        self.draws.refill(&mut next, &mut window.drawn);
        if next.phase == Phase::Over {
            return self.lead(&next);
        }
        // The search itself shows what the tiles kept are worth, if their owner plays again in it.
        let credit = match window.depth.saturating_sub(state.settings.seats) {
            0 => 1.0,
            1 => 1.0 - LAST_TURN_SHARE,
            _ => 0.0,
        };
        let leave = self.stake(state) * credit * candidate.leave;
        let (alpha, beta) = (window.alpha - leave, window.beta - leave);
        leave + self.value(&next, Window { depth: window.depth - 1, alpha, beta, ..window })
    }

    /// The value of any state.
    pub(super) fn value_from(&mut self, mut state: Qwirkle, mut window: Window) -> f32 {
        self.draws.refill(&mut state, &mut window.drawn);
        if state.phase == Phase::Play { self.value(&state, window) } else { self.lead(&state) }
    }

    /// Prepares a wider search, unless the last one was exact.
    pub(super) fn widen(&mut self) -> bool {
        self.width += self.width.div_ceil(2);
        std::mem::take(&mut self.approximate)
    }

    /// The value of a state in which a seat is to play.
    fn value(&mut self, state: &Qwirkle, window: Window) -> f32 {
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let turns = if window.depth == 1 { 1 } else { self.width };
        Judge::new(state, self.weights).shortlist(Breadth { turns, thorough: false }, &mut list);
        self.approximate |= window.depth == 1 || list.seen > list.candidates.len();
        let may_go_on = self.budget.spend(LISTING_NODES + list.seen as u64);
        let value = if window.depth == 1 || !may_go_on {
            let surplus = list.candidates[0].worth - par(state);
            self.lead(state) + self.stake(state) * LAST_TURN_SHARE * surplus
        } else {
            self.best_of(state, &list.candidates, window)
        };
        self.spare_lists.push(list);
        value
    }

    fn best_of(&mut self, state: &Qwirkle, candidates: &[Candidate], mut window: Window) -> f32 {
        let maximising = state.seat == self.seat;
        let mut best = if maximising { f32::NEG_INFINITY } else { f32::INFINITY };
        for candidate in candidates {
            let value = self.value_after(state, candidate, window);
            if maximising {
                best = best.max(value);
                window.alpha = window.alpha.max(value);
            } else {
                best = best.min(value);
                window.beta = window.beta.min(value);
            }
            if window.alpha >= window.beta || self.budget.is_exhausted() {
                break;
            }
        }
        best
    }

    /// What a point for the seat that plays does to the value.
    fn stake(&self, state: &Qwirkle) -> f32 {
        if state.seat == self.seat { 1.0 } else { -1.0 / (state.settings.seats - 1) as f32 }
    }

    fn rival_scores(&self, state: &Qwirkle) -> impl Iterator<Item = i32> {
        state.all_seats().filter(|&seat| seat != self.seat).map(|seat| state.scores[seat.index()])
    }

    /// The lead over the average rival.
    pub(super) fn lead(&self, state: &Qwirkle) -> f32 {
        let rivals = self.rival_scores(state).sum::<i32>() as f32 / (state.settings.seats - 1) as f32;
        state.scores[self.seat.index()] as f32 - rivals
    }
}

/// What an ordinary turn is worth. The last turn of a search has no reply, so only its surplus counts.
fn par(state: &Qwirkle) -> f32 {
    match state.settings.scoring {
        Scoring::Lines => 7.0,
        Scoring::Tiles => 2.0,
    }
}
