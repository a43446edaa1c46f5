//! Iterative-deepening alpha-beta with a table.

use parlour_core::{Bot, Thinking, View};
use parlour_search::{AlphaBeta, Budget};

use super::position::best_column;
use crate::{Column, Four};

/// A node costs more on a board of more words, so those get fewer.
const NODES_ON_ONE_WORD: u64 = 1_200_000;
const TABLE_ENTRIES: usize = 1 << 17;

/// Searches as deep as its budget allows.
#[derive(Default)]
pub(super) struct Hard {
    search: Option<AlphaBeta>,
}

impl Bot<Four> for Hard {
    fn choose(&mut self, view: &View<Four>, thinking: &mut Thinking) -> Column {
        let shape = view.scene.0.board().shape();
        let cost = u64::from(shape.bits().div_ceil(u64::BITS) * shape.connect.div_ceil(4));
        let mut budget = Budget::new(thinking, NODES_ON_ONE_WORD / cost);
        let search = self.search.get_or_insert_with(|| AlphaBeta::with_table(TABLE_ENTRIES));
        // A resumed game must get the same move, so nothing is carried over from the last one.
        search.forget();
        best_column(view, search, shape.slots(), &mut budget, &mut thinking.rng)
    }
}
