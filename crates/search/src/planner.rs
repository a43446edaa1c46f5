//! Turning a choice of whole turns into a choice of single actions.

use std::error::Error;

use parlour_core::{Bot, Game, NoWeights, Rng, Thinking, View};

use crate::budget::Budget;
use crate::turn::Turn;

/// A way to choose whole turns. Any such function is one.
pub trait Plan<G: Game>: Send {
    /// The rest of the turn, for the seat that is to move and whose scene this is.
    fn turn(&self, scene: &G::Scene, budget: &mut Budget, rng: &mut Rng) -> Turn<G>;

    /// See [`Bot::set_weights`].
    fn set_weights(&mut self, _file: &[u8]) -> Result<(), Box<dyn Error + Send + Sync>> {
        Err(NoWeights.into())
    }
}

impl<G: Game, F: Fn(&G::Scene, &mut Budget, &mut Rng) -> Turn<G> + Send> Plan<G> for F {
    fn turn(&self, scene: &G::Scene, budget: &mut Budget, rng: &mut Rng) -> Turn<G> {
        self(scene, budget, rng)
    }
}

/// A bot that plans a turn once, and follows the plan for as long as the position is the one that it expects.
pub struct Planner<G: Game> {
    plan: Box<dyn Plan<G>>,
    /// `None` for a plan that has its own end.
    nodes: Option<u64>,
    /// The nodes that were asked for, which a clock does not replace.
    limit: u64,
    threads: usize,
    /// Each action still to come, last first, with the scene that it is meant for.
    steps: Vec<(G::Scene, G::Action)>,
}

impl<G: Game> Planner<G> {
    /// One whose plan has its own end.
    pub fn new(plan: impl Plan<G> + 'static) -> Self {
        Self { plan: Box::new(plan), nodes: None, limit: u64::MAX, threads: 1, steps: Vec::new() }
    }

    /// Gives each plan a budget of `nodes`.
    #[must_use]
    pub fn within(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Lets each plan use two threads, which changes nothing that it finds.
    #[must_use]
    pub fn on_two_threads(self) -> Self {
        Self { threads: 2, ..self }
    }
}

impl<G: Game> Bot<G> for Planner<G> {
    fn choose(&mut self, view: &View<G>, thinking: &mut Thinking) -> G::Action {
        if self.steps.last().is_none_or(|(expected, _)| *expected != view.scene) {
            self.steps.clear();
            if view.legal.len() > 1 {
                let budget = Budget::new(thinking, self.nodes.unwrap_or(u64::MAX));
                let mut budget = budget.at_most(self.limit).on_threads(self.threads);
                let turn = self.plan.turn(&view.scene, &mut budget, &mut thinking.rng);
                let mut state = view.imagine(&mut thinking.rng);
                for action in turn {
                    self.steps.insert(0, (state.scene(view.seat), action));
                    state.play(action);
                }
            }
        }
        self.steps.pop().map_or(view.legal[0], |(_, action)| action)
    }

    fn set_nodes(&mut self, nodes: u64) -> bool {
        self.limit = nodes;
        self.nodes.as_mut().map(|own| *own = nodes).is_some()
    }

    fn set_weights(&mut self, file: &[u8]) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.plan.set_weights(file)
    }
}
