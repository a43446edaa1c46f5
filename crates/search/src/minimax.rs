//! Minimax with alpha-beta pruning over whole turns, in one deal of the hidden things.
//!
//! One seat maximises its worth and all the others minimise it, so pruning is sound for any number of seats.

use parlour_core::{Game, Seat, ToMove};

use crate::budget::Budget;
use crate::draws::Draws;
use crate::estimate::Estimate;
use crate::evaluator::Evaluator;
use crate::turn::{Turn, after};

/// Where a search stands.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// The turns played since the candidate.
    ply: usize,
    alpha: f64,
    beta: f64,
    draws: Draws,
}

impl Window {
    /// For the true value, if its worth is above `alpha`.
    pub(crate) fn above(alpha: f64, draws: Draws) -> Self {
        Self { ply: 0, alpha, beta: f64::INFINITY, draws }
    }
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    /// So many turns, and then the value of the next. For a round, each seat chooses among its
    /// [replies](Evaluator::replies); after that it plays the first.
    Horizon(usize),
    /// To the end of the game, among so many of the [promising](Evaluator::promising) turns.
    End { width: usize },
}

pub(crate) struct Minimax<'a, E: Evaluator> {
    evaluator: &'a E,
    seat: Seat,
    reach: Reach,
    pub(crate) budget: &'a mut Budget,
    /// Whether a search to the end has left a turn out.
    pub(crate) is_narrow: bool,
    /// Whether it has met chance, and so seen only one of the ways in which the game can go.
    pub(crate) has_drawn: bool,
    scratch: Vec<<E::Game as Game>::Action>,
}

impl<'a, E: Evaluator> Minimax<'a, E> {
    pub(crate) fn new(evaluator: &'a E, seat: Seat, reach: Reach, budget: &'a mut Budget) -> Self {
        Self { evaluator, seat, reach, budget, is_narrow: false, has_drawn: false, scratch: Vec::new() }
    }

    /// The value of playing `turn` in `state`. It means nothing once the budget is exhausted.
    pub(crate) fn value_after(
        &mut self,
        state: &E::Game,
        turn: &Turn<E::Game>,
        mut window: Window,
    ) -> Estimate {
        let mut state = after(state, turn);
        self.has_drawn |= state.to_move() == ToMove::Chance;
        window.draws.settle(&mut state, &mut self.scratch);
        match (Estimate::of_result(&state), self.reach) {
            (Some(result), Reach::End { .. }) => result,
            (Some(result), Reach::Horizon(_)) => self.evaluator.soften(&state, result, window.ply),
            (None, _) if self.budget.is_exhausted() => Estimate::of_odds(&state, |_| 1.0),
            (None, Reach::End { width }) => {
                let (turns, are_all) = self.evaluator.promising(&state, width, self.budget);
                self.is_narrow |= !are_all;
                self.best_of(&state, &turns, window)
            }
            (None, Reach::Horizon(turns)) if window.ply == turns => {
                let enough = if self.maximises(&state) { window.beta } else { f64::INFINITY };
                self.evaluator.replies(&state, enough, self.budget)[0].estimate
            }
            (None, Reach::Horizon(_)) => {
                let replies = self.evaluator.replies(&state, f64::INFINITY, self.budget);
                // The search sees every hand and every draw, and the further it chooses by them, the more it errs.
                let width = if window.ply + 1 < state.seats() { replies.len() } else { 1 };
                self.best_of(&state, replies[..width].iter().map(|reply| &reply.turn), window)
            }
        }
    }

    fn maximises(&self, state: &E::Game) -> bool {
        state.to_move() == ToMove::Seat(self.seat)
    }

    fn best_of<'t>(
        &mut self,
        state: &E::Game,
        turns: impl IntoIterator<Item = &'t Turn<E::Game>>,
        mut window: Window,
    ) -> Estimate {
        let (seat, sign) = (self.seat, if self.maximises(state) { 1.0 } else { -1.0 });
        let mut best: Option<Estimate> = None;
        window.ply += 1;
        for turn in turns {
            let value = self.value_after(state, turn, window);
            if best.is_none_or(|best| sign * value.worth(seat) > sign * best.worth(seat)) {
                best = Some(value);
            }
            if sign > 0.0 {
                window.alpha = window.alpha.max(value.worth(seat));
            } else {
                window.beta = window.beta.min(value.worth(seat));
            }
            if window.alpha >= window.beta || self.budget.is_exhausted() {
                break;
            }
        }
        best.expect("a seat that is to move has a turn")
    }
}
