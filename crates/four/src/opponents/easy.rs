//! The level that a child can beat.

use parlour_core::{Bot, Thinking, View};

use crate::{Column, Four};

/// How often it notices that it must block.
const ATTENTION: f64 = 0.7;

/// Takes a win, often blocks, and otherwise drops a token anywhere.
pub(super) struct Easy;

impl Bot<Four> for Easy {
    fn choose(&mut self, view: &View<Four>, thinking: &mut Thinking) -> Column {
        let board = view.scene.0.board();
        let winning_column = |seat| {
            let within_reach =
                board.threats(seat).into_iter().find(|&slot| board.landing(slot.column) == Some(slot));
            within_reach.map(|slot| slot.column)
        };
        winning_column(board.mover())
            .or_else(|| winning_column(board.mover().other()).filter(|_| thinking.rng.fraction() < ATTENTION))
            .unwrap_or_else(|| thinking.rng.pick(&view.legal))
    }
}
