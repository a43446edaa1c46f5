//! A guess at who is better.

use super::position::Position;
use crate::bits::Bits;
use crate::board::Board;
use crate::options::Shape;

pub(super) const FEATURES: usize = 8;

/// What one of each feature is worth to the first player and to the second, in thousandths of a logit.
const WEIGHTS: [[i32; FEATURES]; 2] =
    [[20, 60, 500, 100, 100, 100, 0, 100], [20, 60, 200, 400, 100, 100, 0, 100]];

/// What never changes about a board.
pub(super) struct Terrain<B> {
    pub(super) shape: Shape,
    pub(super) slots: B,
    pub(super) bottom: B,
    /// The slots that the first player gets if the second always answers in the same column.
    first_players_rows: B,
    /// By bit, the number of possible lines through the slot.
    lines_through: Vec<i32>,
}

impl<B: Bits> Terrain<B> {
    pub(super) fn new(board: &Board) -> Self {
        let shape = board.shape();
        let rows = |keep: fn(usize) -> bool| {
            board
                .slots()
                .filter(|slot| keep(slot.row))
                .fold(B::EMPTY, |all, slot| all | B::bit(board.bit_of(slot)))
        };
        let mut lines_through = vec![0; shape.bits() as usize];
        for (column, row) in shape.lines().flatten() {
            lines_through[(column * shape.stride() + row) as usize] += 1;
        }
        let (slots, bottom, first_players_rows) =
            (rows(|_| true), rows(|row| row == 0), rows(|row| row % 2 == 0));
        Self { shape, slots, bottom, first_players_rows, lines_through }
    }

    #[inline]
    pub(super) fn lines_through(&self, bit: u32) -> i32 {
        self.lines_through[bit as usize]
    }
}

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
    pub(super) fn features(&self, side: usize) -> [u32; FEATURES] {
        let (shape, own, threats) = (self.shape(), self.tokens[side], self.threats[side]);
        let free = own | self.empty();
        let (mut begun, mut half_made) = (0, 0);
        // Upright lines are left out: one token stops them.
        for step in shape.steps().into_iter().skip(1) {
            let (mut one, mut two) = (own, B::EMPTY);
            for _ in 1..shape.connect {
                (one, two) = (own | one.down(step), two.down(step) | (own & one.down(step)));
            }
            let open = free.line_starts(step, shape.connect);
            begun += (open & one).count();
            half_made += (open & two).count();
        }
        // A threat just above the opponent's is never reached.
        let live = threats & !self.threats[1 - side].up(1);
        let (odd, even) = (live & self.terrain.first_players_rows, live & !self.terrain.first_players_rows);
        let stacked = live & threats.down(1);
        [
            begun,
            half_made,
            odd.any().into(),
            even.any().into(),
            odd.count(),
            even.count(),
            stacked.count(),
            u32::from(side == 0),
        ]
    }
}
