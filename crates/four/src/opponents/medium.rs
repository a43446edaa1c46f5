//! Shallow minimax.

use parlour_core::{Bot, Thinking, View};
use parlour_search::{AlphaBeta, Budget};

use crate::analysis::position::best_at_random;
use crate::analysis::weights::Weights;
use crate::{Column, Four};

/// Its move and the reply. A leaf sees wins and losses two moves further, which makes four in all.
const DEPTH: u32 = 2;

/// Looks four moves ahead.
pub(super) struct Medium;

impl Bot<Four> for Medium {
    fn choose(&mut self, view: &View<Four>, thinking: &mut Thinking) -> Column {
        let mut budget = Budget::new(thinking, u64::MAX);
        best_at_random(
            &view.scene.0,
            &Weights::default(),
            &mut AlphaBeta::without_table(),
            DEPTH,
            &mut budget,
            &mut thinking.rng,
        )
    }
}
