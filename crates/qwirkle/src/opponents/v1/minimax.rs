//! Minimax with alpha-beta pruning over whole turns, in one deal of the hidden tiles.
//!
//! One seat maximises its lead and all the others minimise it, so pruning is sound for any number of seats.

use parlour_core::Seat;
use parlour_search::Budget;

use super::draws::{Drawn, Draws};
use crate::analysis::evaluation::{Breadth, Candidate, Judge, LISTING_NODES, Shortlist};
use crate::analysis::weights::Weights;
use crate::{Phase, Qwirkle, Scoring};

/// How many of a position's turns are searched while tiles are hidden.
const WIDTH: usize = 2;
/// How much the last turn of a search counts, as nobody answers it.
const LAST_TURN_SHARE: f32 = 0.7;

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
    /// What a win adds to the lead, and a loss takes from it.
    pub(super) prize: f32,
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
            prize: 0.0,
            spare_lists: Vec::new(),
        }
    }

    /// The value of playing `candidate` in `state`. It means nothing once the budget is exhausted.
    pub(super) fn value_after(&mut self, state: &Qwirkle, candidate: &Candidate, mut window: Window) -> f32 {
        let mut next = state.clone();
        next.play_turn(&candidate.turn);
        self.draws.refill(&mut next, &mut window.drawn);
        if next.phase == Phase::Over {
            return self.final_value(&next);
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

    /// Prepares a wider search, unless the last one was exact.
    pub(super) fn widen(&mut self) -> bool {
        self.width += self.width.div_ceil(2);
        std::mem::take(&mut self.approximate)
    }

    /// The value of a state in which a seat is to play.
    fn value(&mut self, state: &Qwirkle, window: Window) -> f32 {
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let value = if window.depth == 1 || self.budget.is_exhausted() {
            self.last_turn(state, window, &mut list)
        } else {
            self.list(
                state,
                Breadth { turns: self.width, thorough: false, enough: f32::INFINITY },
                &mut list,
            );
            self.best_of(state, &list.candidates, window)
        };
        self.spare_lists.push(list);
        value
    }

    fn list(&mut self, state: &Qwirkle, breadth: Breadth, list: &mut Shortlist) {
        Judge::new(state, self.weights).shortlist(breadth, list);
        self.approximate |= list.seen > list.candidates.len();
        self.budget.spend(LISTING_NODES + list.seen as u64);
    }

    /// The value at the horizon. Any turn that crosses the other side's bound cuts the listing short.
    fn last_turn(&mut self, state: &Qwirkle, window: Window, list: &mut Shortlist) -> f32 {
        let (lead, rate) = (state.lead(self.seat), self.stake(state) * LAST_TURN_SHARE);
        let bound = if state.seat == self.seat { window.beta } else { window.alpha };
        self.list(
            state,
            Breadth { turns: 1, thorough: false, enough: par(state) + (bound - lead) / rate },
            list,
        );
        self.approximate = true;
        lead + rate * (list.candidates[0].worth - par(state))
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

    fn final_value(&self, state: &Qwirkle) -> f32 {
        let share = state.leaders().share(self.seat, state.settings.seats) as f32;
        state.lead(self.seat) + self.prize * (2.0 * share - 1.0)
    }
}

/// What an ordinary turn is worth. The last turn of a search has no reply, so only its surplus counts.
fn par(state: &Qwirkle) -> f32 {
    match state.settings.scoring {
        Scoring::Lines => 7.0,
        Scoring::Tiles => 2.0,
    }
}
