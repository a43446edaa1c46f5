//! A guess at who is better.

use super::position::Position;
use super::terrain::Terrain;
use super::weights::{FEATURES, Weights};
use crate::Four;
use crate::bits::{Bits, Wide};

/// What the network is told about a position, for the first player's chances.
pub(crate) fn inputs(state: &Four) -> impl Iterator<Item = (usize, f32)> {
    let terrain = Terrain::<Wide>::new(state.board(), Weights::default());
    let (position, first) =
        (Position::<Wide, false>::new(state.board(), &terrain), state.board().mover().index());
    let of = |side, sign| position.features(side).map(|count| sign * count as f32);
    of(first, 1.0).into_iter().chain(of(1 - first, -1.0)).enumerate()
}

impl<B: Bits, const STANDARD: bool> Position<'_, B, STANDARD> {
    /// The mover's advantage, in thousandths of a logit.
    #[inline]
    pub(super) fn evaluate(&self) -> i32 {
        let worth = |side: usize| -> i32 {
            let weights = &self.terrain.weights.0[(self.count as usize + side) % 2];
            self.features(side).iter().zip(weights).map(|(&count, weight)| count as i32 * weight).sum()
        };
        worth(0) - worth(1)
    }

    /// What the mover (side 0) or the opponent (side 1) has going for it.
    #[inline]
    fn features(&self, side: usize) -> [u32; FEATURES] {
        let (shape, own, threats) = (self.shape(), self.tokens[side], self.threats[side]);
        let (empty, odd_rows) = (self.empty(), self.terrain.odd_rows);
        // A slot just above the opponent's threat is never reached.
        let reachable = empty & !self.threats[1 - side].up(1);
        let (mut begun, mut half_made, mut on_odd_rows, mut on_even_rows) = (0, 0, 0, 0);
        // Upright lines are left out: one token stops them.
        for step in shape.steps().into_iter().skip(1) {
            let (mut one, mut two) = (own, B::EMPTY);
            for _ in 1..shape.connect {
                (one, two) = (own | one.down(step), two.down(step) | (own & one.down(step)));
            }
            let lines_within = |gaps: B| (own | gaps).line_starts(step, shape.connect);
            let open = lines_within(reachable);
            begun += (open & one).count();
            half_made += (open & two).count();
            on_odd_rows += (lines_within(reachable & odd_rows) & one).count();
            on_even_rows += (lines_within(reachable & !odd_rows) & one).count();
        }
        let live = threats & reachable & !self.playable();
        let (odd, even) = (live & odd_rows, live & !odd_rows);
        [
            begun,
            half_made,
            on_odd_rows,
            on_even_rows,
            odd.any().into(),
            even.any().into(),
            odd.count(),
            even.count(),
            (threats & reachable & threats.down(1)).count(),
            (own & self.terrain.centre).count(),
            (own & odd_rows).count(),
            u32::from(side == 0),
        ]
    }
}
