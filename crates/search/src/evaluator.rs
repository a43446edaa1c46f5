//! What a game supplies to be thought about: whole turns and a value.

use parlour_core::{Game, Rng};
use smallvec::SmallVec;

use crate::budget::Budget;
use crate::estimate::Estimate;
use crate::turn::{Turn, after, by_trial};

/// The most turns that are valued by default, and the least that go on to be searched.
const MOST_VALUED: usize = 4096;
const ENTRANTS: usize = 16;

/// A turn, and the value of the position after it.
#[derive(Clone, Debug)]
pub struct Valued<G: Game> {
    /// The actions.
    pub turn: Turn<G>,
    /// The value, with no search.
    pub estimate: Estimate,
}

/// A few turns, best first.
pub type Replies<G> = SmallVec<[Valued<G>; 2]>;

/// A game's whole turns and its value, by one set of weights. The default has the built-in ones.
///
/// Only [`value`](Self::value) must be written. The rest follows from it and the rules, and is overridden
/// for speed. Wherever a turn is asked for, a seat is to move, and only what that seat can see may be used.
pub trait Evaluator: Default + Send + Sync + 'static {
    /// The game.
    type Game: Game;

    /// How a running game stands, with no search.
    fn value(&self, state: &Self::Game) -> Estimate;

    /// The ways to finish the turn, each distinct result once. Of more than `limit`, the most promising.
    fn turns(&self, state: &Self::Game, limit: usize) -> Vec<Turn<Self::Game>> {
        by_trial(state, limit)
    }

    /// Whether two turns lead to the same position.
    fn are_alike(&self, state: &Self::Game, one: &Turn<Self::Game>, other: &Turn<Self::Game>) -> bool {
        after(state, one) == after(state, other)
    }

    /// The value after one legal turn.
    fn weigh(&self, state: &Self::Game, turn: &Turn<Self::Game>) -> Estimate {
        let end = after(state, turn);
        Estimate::of_result(&end).unwrap_or_else(|| self.value(&end))
    }

    /// The turns that deserve a search, best first: at least `count`, if there are so many.
    fn entrants(&self, state: &Self::Game, count: usize, budget: &mut Budget) -> Vec<Valued<Self::Game>> {
        let valued = |turn| Valued { estimate: self.weigh(state, &turn), turn };
        let mut all: Vec<_> = self.turns(state, MOST_VALUED).into_iter().map(valued).collect();
        budget.spend(all.len() as u64);
        if let Some(seat) = state.to_move().seat() {
            all.sort_by(|a, b| b.estimate.worth(seat).total_cmp(&a.estimate.worth(seat)));
        }
        all.truncate(count.max(ENTRANTS));
        all
    }

    /// The turns that a seat might well play inside a search; at least one. The listing may stop at one
    /// that is [worth](Estimate::worth) `enough`.
    fn replies(&self, state: &Self::Game, _enough: f64, budget: &mut Budget) -> Replies<Self::Game> {
        self.entrants(state, 2, budget).into_iter().take(2).collect()
    }

    /// How many turns a search follows after a candidate, before it takes the value of the next.
    /// Chance must not change it.
    fn horizon(&self, state: &Self::Game) -> usize {
        state.seats() - 1
    }

    /// What the `result` of a game says, if it took so many `turns` that were not surely the best.
    fn soften(&self, _state: &Self::Game, result: Estimate, _turns: usize) -> Estimate {
        result
    }

    /// Deals what `scene` hides, again and again.
    fn dealer(
        &self,
        scene: &<Self::Game as Game>::Scene,
    ) -> impl Fn(&mut Rng, &mut Budget) -> Self::Game + Sync {
        move |rng: &mut Rng, _: &mut Budget| Game::imagine(scene, rng)
    }

    /// Whether `scene` tells everything and little is left to play, so that a search may reach the end.
    fn is_endgame(&self, _scene: &<Self::Game as Game>::Scene) -> bool {
        false
    }

    /// For the endgame: up to `width` turns, the likeliest first, and whether those are all.
    fn promising(
        &self,
        state: &Self::Game,
        width: usize,
        budget: &mut Budget,
    ) -> (Vec<Turn<Self::Game>>, bool) {
        let mut turns = self.turns(state, width + 1);
        budget.spend(turns.len() as u64);
        let are_all = turns.len() <= width;
        turns.truncate(width);
        (turns, are_all)
    }
}
