//! What is asked of an analysis, and what it answers.

use parlour_core::{Game, Seat};

use crate::estimate::Estimate;
use crate::turn::Turn;

/// How a turn is followed up in one deal of the hidden things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// Every seat plays what looks best from its own side.
    #[default]
    PlayOut,
    /// Minimax with alpha-beta pruning, over the turns that each seat might well play.
    Minimax,
}

/// What is asked of an analysis.
#[derive(Clone, Debug)]
pub struct Question<G: Game> {
    /// How many of the best turns are wanted. The search ends early if that is one, and it is clear which.
    pub top: usize,
    /// Whole legal turns to weigh beside them, however poor.
    pub also: Vec<Turn<G>>,
    /// For a game that has no search of its own.
    pub look: Look,
}

impl<G: Game> Question<G> {
    /// For the best `top` turns.
    pub fn top(top: usize) -> Self {
        Self { top: top.max(1), also: Vec::new(), look: Look::default() }
    }

    /// Whether only the best turn is wanted, to be played.
    pub fn is_choice(&self) -> bool {
        self.top == 1 && self.also.is_empty()
    }

    /// The answer among all the `candidates` that were weighed for `seat`: best first, and else in their order.
    pub fn answer(&self, seat: Seat, mut candidates: Vec<Candidate<G>>) -> Vec<Candidate<G>> {
        candidates.sort_by(|a, b| b.estimate.worth(seat).total_cmp(&a.estimate.worth(seat)));
        let mut places = 1..;
        candidates.retain(|each| places.next() <= Some(self.top) || self.also.contains(&each.turn));
        candidates
    }
}

/// A way to finish the turn, and what it is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<G: Game> {
    /// The actions. A turn that was [asked about](Question::also) keeps its own order.
    pub turn: Turn<G>,
    /// How the game stands after it.
    pub estimate: Estimate,
    /// How far more search could move the mover's chance, 19 times in 20.
    pub error: f64,
    /// Whether the result is proven, with best play by all.
    pub exact: bool,
    /// For a proven win or loss, how soon it comes, in a game whose search counts that.
    pub distance: Option<Distance>,
}

impl<G: Game> Candidate<G> {
    /// One whose result is not proven.
    pub fn estimated(turn: Turn<G>, estimate: Estimate, error: f64) -> Self {
        Self { turn, estimate, error, exact: false, distance: None }
    }

    /// One whose result is proven.
    pub fn proven(turn: Turn<G>, estimate: Estimate) -> Self {
        Self { exact: true, ..Self::estimated(turn, estimate, 0.0) }
    }
}

/// How many turns of its own the winner needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distance {
    /// The turns, the candidate included if it is the winner's.
    pub turns: usize,
    /// Whether no quicker win exists.
    pub is_least: bool,
}
