//! A level that plays the first candidate of the analysis.

use std::error::Error;
use std::sync::Arc;

use parlour_core::{Game, Rng};
use parlour_search::{Budget, Look, Plan, Planner, Question, Turn};

use crate::network::Network;
use crate::training::Trainable;

/// A bot that plays the best turn that `nodes` of this `look` find. It takes other weights and other budgets.
pub fn level<T: Trainable>(nodes: u64, look: Look) -> Planner<T::Game> {
    Planner::new(Level { analyser: T::default(), look }).within(nodes)
}

struct Level<T> {
    analyser: T,
    look: Look,
}

impl<T: Trainable> Plan<T::Game> for Level<T> {
    fn turn(&self, scene: &<T::Game as Game>::Scene, budget: &mut Budget, rng: &mut Rng) -> Turn<T::Game> {
        let question = Question { look: self.look, ..Question::top(1) };
        self.analyser.analyse(scene, &question, budget, rng).pop().map(|best| best.turn).unwrap_or_default()
    }

    fn set_weights(&mut self, file: &[u8]) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.analyser = T::with_network(Arc::new(Network::read(T::ARCHITECTURE, file)?));
        Ok(())
    }
}
