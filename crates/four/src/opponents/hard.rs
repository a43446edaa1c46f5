//! Iterative-deepening alpha-beta with a table.

use std::error::Error;

use parlour_core::Rng;
use parlour_learn::Network;
use parlour_search::{AlphaBeta, Budget, Plan, Planner, Turn};

use crate::analysis::position::best_at_random;
use crate::analysis::weights::{ARCHITECTURE, Weights};
use crate::{Four, Scene};

/// A node costs more on a board of more words, so those get fewer.
const NODES_ON_ONE_WORD: u64 = 1_200_000;
const TABLE_ENTRIES: usize = 1 << 17;

pub(super) fn bot() -> Planner<Four> {
    Planner::new(Hard(Weights::default())).within(NODES_ON_ONE_WORD)
}

/// Searches as deep as its budget allows.
struct Hard(Weights);

impl Plan<Four> for Hard {
    fn turn(&self, Scene(state): &Scene, budget: &mut Budget, rng: &mut Rng) -> Turn<Four> {
        let shape = state.board().shape();
        let budget = &mut budget.clone().at_most(budget.left() / shape.cost_of_a_node());
        // A resumed game must get the same move, so nothing is carried over from the last one.
        let search = &mut AlphaBeta::with_table(TABLE_ENTRIES);
        Turn::<Four>::from_slice(&[best_at_random(state, &self.0, search, shape.slots(), budget, rng)])
    }

    fn set_weights(&mut self, file: &[u8]) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.0 = Weights::of(&Network::read(ARCHITECTURE, file)?);
        Ok(())
    }
}
