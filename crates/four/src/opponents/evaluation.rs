//! A guess at who is better.

use super::position::Position;
use crate::bits::Bits;

pub(super) const FEATURES: usize = 12;

/// What one of each feature is worth to the first player and to the second, in thousandths of a logit.
/// Fitted by `examples/fit.rs`. The features overlap, so a weight means little alone.
const WEIGHTS: [[i32; FEATURES]; 2] = [
    [128, 178, 196, -162, 1488, 376, 111, -364, -514, -32, -30, -342],
    [136, 187, -30, -100, -1274, 586, 1339, 290, -192, 56, -98, 879],
];

impl<B: Bits, const STANDARD: bool> Position<'_, B, STANDARD> {
    /// The mover's advantage, in thousandths of a logit.
    #[inline]
    pub(super) fn evaluate(&self) -> i32 {
        let worth = |side: usize| -> i32 {
            let weights = &WEIGHTS[(self.count as usize + side) % 2];
            self.features(side).iter().zip(weights).map(|(&count, weight)| count as i32 * weight).sum()
        };
        worth(0) - worth(1)
    }

    /// What the mover (side 0) or the opponent (side 1) has going for it.
    #[inline]
    pub(crate) fn features(&self, side: usize) -> [u32; FEATURES] {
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
