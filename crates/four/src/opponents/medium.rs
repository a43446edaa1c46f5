//! Shallow minimax.

use parlour_core::{Bot, Thinking, View};
use parlour_search::{AlphaBeta, Budget};

use super::position::best_column;
use crate::{Column, Four};

/// Two moves of its own and the replies.
const DEPTH: u32 = 4;

/// Looks [`DEPTH`] moves ahead.
pub(super) struct Medium;

impl Bot<Four> for Medium {
    fn choose(&mut self, view: &View<Four>, thinking: &mut Thinking) -> Column {
        let mut budget = Budget::new(thinking, u64::MAX);
        best_column(view, &mut AlphaBeta::without_table(), DEPTH, &mut budget, &mut thinking.rng)
    }
}
