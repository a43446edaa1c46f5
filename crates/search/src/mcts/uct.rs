//! Monte Carlo tree search for any game: UCT with uniformly random playouts.
//!
//! Chance events are nodes of the tree, sampled by weight. Hidden information is dealt at random several
//! times over; each deal gets a tree of its own, and their visits to the root's actions are added up.

use parlour_core::{Bot, Game, Rng, Seat, Thinking, ToMove, View, Winners};

use super::tree::{ROOT, Results, Tree};
use crate::Budget;

/// UCB1's exploration constant, for results from 0 to 1.
const EXPLORATION: f32 = 0.7;
/// Deals of the hidden information for one decision.
const DEALS: u32 = 6;
/// Playout actions for a whole turn, when there is no deadline.
const ACTIONS_PER_TURN: f64 = 2e6;
/// A tree stops growing here, at about 100 MB, however long the search goes on.
const MAX_NODES: usize = 4 << 20;

/// The `mcts` opponent. It knows nothing of a game but its rules.
pub struct Mcts<G: Game> {
    /// A node's appeal is 1 / √visits, kept so that selection takes no root for each child.
    tree: Tree<G::Action>,
    scratch: Vec<G::Action>,
}

impl<G: Game> Default for Mcts<G> {
    fn default() -> Self {
        Self { tree: Tree::default(), scratch: Vec::new() }
    }
}

impl<G: Game> Bot<G> for Mcts<G> {
    fn choose(&mut self, view: &View<G>, thinking: &mut Thinking) -> G::Action {
        if let [only] = view.legal[..] {
            return only;
        }
        let rng = &mut thinking.rng;
        let has_secrets = view.imagine(rng) != view.imagine(rng);
        let deals = if has_secrets { DEALS } else { 1 };
        let (game_length, turn_length) = self.lengths_ahead(view, rng);
        let actions_per_deal = ACTIONS_PER_TURN / turn_length / f64::from(deals);

        let mut visits = vec![0; view.legal.len()];
        for deal in 0..deals {
            // What is left of the turn's time goes evenly to the deals of this decision and the later ones.
            let share = 1.0 / (turn_length * f64::from(deals) - f64::from(deal));
            let mut budget = Budget::with_time_share(thinking, actions_per_deal as u64, share);
            let state = view.imagine(&mut thinking.rng);
            self.grow(&state, view.legal[0], &mut thinking.rng, || budget.spend(game_length));
            for child in self.tree.children(ROOT) {
                let place = view.legal.iter().position(|&action| action == child.action);
                visits[place.expect("a deal changes no legal action")] += child.visits;
            }
        }
        let most = visits.iter().max();
        let favourites = view.legal.iter().zip(&visits).filter(|&(_, visits)| Some(visits) == most);
        thinking.rng.pick(&favourites.map(|(&action, _)| action).collect::<Vec<_>>())
    }
}

impl<G: Game> Mcts<G> {
    /// The most visited action after exactly `simulations` simulations from a state with nothing hidden.
    /// `None` if the game is over or there are fewer than two.
    pub fn search(&mut self, state: &G, simulations: u64, rng: &mut Rng) -> Option<G::Action> {
        let any_action = state.winners().is_none().then(|| state.random_action(rng, &mut self.scratch))?;
        let mut remaining = 0..simulations;
        self.grow(state, any_action, rng, || remaining.next().is_some());
        self.tree.children(ROOT).iter().max_by_key(|child| child.visits).map(|child| child.action)
    }

    /// The actions in one random game from here, and the mean decisions left in this turn.
    fn lengths_ahead(&mut self, view: &View<G>, rng: &mut Rng) -> (u64, f64) {
        const TURN_SAMPLES: u32 = 8;
        let mut state = view.imagine(rng);
        let mut count_while = |state: &mut G, goes_on: &dyn Fn(ToMove) -> bool| {
            let mut actions = 0;
            while goes_on(state.to_move()) {
                state.play(state.random_action(rng, &mut self.scratch));
                actions += 1;
            }
            actions
        };
        let in_turn = |to_move| to_move == view.to_move;
        let decisions: u64 = (0..TURN_SAMPLES).map(|_| count_while(&mut state.clone(), &in_turn)).sum();
        // Even the shortest playout pays for a walk down the tree.
        let game_length = count_while(&mut state, &|to_move| to_move != ToMove::Over).max(20);
        (game_length, decisions as f64 / f64::from(TURN_SAMPLES))
    }

    /// Builds a new tree.
    fn grow(&mut self, root: &G, any_action: G::Action, rng: &mut Rng, mut may_go_on: impl FnMut() -> bool) {
        self.tree.clear(any_action);
        while may_go_on() {
            let mut state = root.clone();
            self.descend(&mut state, rng);
            let winners = state.playout(rng, &mut self.scratch);
            self.back_up(winners, root.seats());
        }
    }

    /// Plays down the tree to a node that has never been visited, or to the end of the game.
    fn descend(&mut self, state: &mut G, rng: &mut Rng) {
        self.tree.start();
        let mut at = ROOT;
        while self.tree[at].visits > 0 && state.to_move() != ToMove::Over {
            if self.tree[at].children().is_empty() && !self.expand(at, state, rng) {
                return;
            }
            let chooser = state.to_move().seat();
            at = if chooser.is_some() {
                self.most_urgent_child(at)
            } else {
                self.sampled_child(at, state, rng)
            };
            state.play(self.tree[at].action);
            self.tree.enter(at, chooser.unwrap_or(Seat::FIRST));
        }
    }

    /// Gives a node its children, if the tree has room.
    fn expand(&mut self, at: usize, state: &G, rng: &mut Rng) -> bool {
        if self.tree.len() >= MAX_NODES {
            return false;
        }
        self.scratch.clear();
        state.legal(&mut self.scratch);
        // Untried actions are taken in order, so the order must favour none.
        rng.shuffle(&mut self.scratch);
        self.tree.expand(at, self.scratch.iter().copied());
        true
    }

    #[inline]
    fn most_urgent_child(&self, at: usize) -> usize {
        let parent = &self.tree[at];
        if let Some(untried) = parent.children().nth(parent.visits as usize - 1) {
            return untried;
        }
        let curiosity = EXPLORATION * rough_ln(parent.visits).sqrt();
        self.tree.most_urgent_child(at, |child| child.mean + curiosity * child.appeal)
    }

    fn sampled_child(&mut self, at: usize, state: &G, rng: &mut Rng) -> usize {
        let outcome = state.random_action(rng, &mut self.scratch);
        let child = self.tree[at].children().find(|&child| self.tree[child].action == outcome);
        child.expect("every outcome has a node")
    }

    fn back_up(&mut self, winners: Winners, seats: usize) {
        let mut results = Results::default();
        for seat in Seat::all(seats) {
            results[seat.index()] = winners.share(seat, seats) as f32;
        }
        self.tree.back_up(&results, |node, weight| node.appeal = weight.sqrt());
    }
}

/// The natural logarithm to within 0.06, read from a float's bits. Unlike `ln`, it is the same on every platform.
#[inline]
fn rough_ln(count: u32) -> f32 {
    ((count as f32).to_bits() - 1f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
