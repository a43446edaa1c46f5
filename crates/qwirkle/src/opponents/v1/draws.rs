//! The luck of one deal.

use arrayvec::ArrayVec;
use parlour_core::Rng;

use crate::{Action, Phase, Qwirkle, Tile};

/// The order in which each seat will draw. It is fixed for a deal, so that every turn meets the same luck.
#[derive(Default)]
pub(super) struct Draws(ArrayVec<Tile, 108>);

/// How many tiles each seat has drawn in this line of play.
pub(super) type Drawn = [u8; crate::options::MOST_SEATS];

impl Draws {
    pub(super) fn shuffled(state: &Qwirkle, rng: &mut Rng) -> Self {
        let mut order: ArrayVec<_, _> = state.bag.iter().collect();
        rng.shuffle(&mut order);
        Self(order)
    }

    /// Each seat starts at its own place, so that what one draws does not depend on how many another drew.
    pub(super) fn refill(&self, state: &mut Qwirkle, drawn: &mut Drawn) {
        let seat = state.seat.index();
        while state.phase == Phase::Draw {
            let start = seat * self.0.len() / state.settings.seats + usize::from(drawn[seat]);
            let (passed, coming) = self.0.split_at(start.min(self.0.len()));
            let mut order = coming.iter().chain(passed).copied().chain(Tile::all());
            let tile =
                order.find(|&tile| state.bag.count(tile) > 0).expect("a draw is due only from a filled bag");
            drawn[seat] = drawn[seat].saturating_add(1);
            state.apply(Action::Draw(tile));
        }
    }
}
