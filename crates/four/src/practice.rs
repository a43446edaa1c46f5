//! What the evaluation learns from: the results of games against itself.

use std::sync::Arc;

use parlour_core::{Game, Rng, Seat};
use parlour_learn::{Architecture, Lesson, Network, Trainable};
use parlour_search::Budget;

use crate::analysis::evaluation::inputs;
use crate::analysis::weights::ARCHITECTURE;
use crate::{Four, FourAnalyser};

const NODES: u64 = 12_000;
/// A position that is won within so many moves teaches nothing: the search sees that by itself.
const PLAIN_WIN: u32 = 5;

impl Trainable for FourAnalyser {
    const ARCHITECTURE: Architecture = ARCHITECTURE;
    const RATE: f32 = 0.0005;

    fn with_network(network: Arc<Network>) -> Self {
        Self::new(network)
    }

    fn network(&self, _state: &Four) -> &Network {
        &self.network
    }

    fn lessons(&self, start: &Four, _is_novice: bool, rng: &mut Rng) -> Vec<Lesson> {
        let (mut state, random_moves, mut positions) = (start.clone(), 2 + rng.below(12) as u32, Vec::new());
        loop {
            if let Some(winners) = state.winners() {
                let result = winners.share(Seat::FIRST, 2) as f32;
                return positions.iter().map(|state| Lesson::new(inputs(state), result)).collect();
            }
            if state.board().count() < random_moves {
                state.play(state.random_action(rng, &mut Vec::new()));
                continue;
            }
            let (best, value) = self.searched(&state, NODES, &Budget::unlimited())[0];
            positions
                .extend(value.moves_to_end().is_none_or(|moves| moves > PLAIN_WIN).then(|| state.clone()));
            state.play(best);
        }
    }
}
