//! Sets of squares, as bitboards.

use std::array;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use wide::u64x2;

use crate::{Direction, Square};

/// A set of cells of the 16 × 16 grid. Row `r` is the 16-bit lane `r / 4` of word `r % 4`, so that a step up
/// or down mostly renames words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SquareSet<W = u64>([W; 4]);

/// Two sets side by side, so that one vector instruction serves both.
pub(crate) type SetPair = SquareSet<u64x2>;

/// 64 bits, or several such words side by side.
pub(crate) trait Word:
    Copy
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Word for u64 {}
impl Word for u64x2 {}

impl SetPair {
    #[inline]
    pub(crate) fn pair([one, other]: [SquareSet; 2]) -> Self {
        Self(array::from_fn(|i| u64x2::from_array([one.0[i], other.0[i]])))
    }

    /// The size of each set, which must be below 16.
    #[inline]
    pub(crate) fn small_counts(self) -> [usize; 2] {
        let [one, other] = (self.in_nibbles(0) + self.in_nibbles(2)).to_array();
        let total = |word: u64| (word.wrapping_mul(0x1111_1111_1111_1111) >> 60) as usize;
        [total(one), total(other)]
    }

    /// How many bits each nibble has, in two words from `first` together.
    #[inline]
    fn in_nibbles(self, first: usize) -> u64x2 {
        let count = |word: u64x2| {
            let pairs = word - (word >> 1_u32 & u64x2::splat(0x5555_5555_5555_5555));
            let mask = u64x2::splat(0x3333_3333_3333_3333);
            (pairs & mask) + (pairs >> 2_u32 & mask)
        };
        count(self.0[first]) + count(self.0[first + 1])
    }

    #[inline]
    pub(crate) fn half(self, index: usize) -> SquareSet {
        SquareSet(array::from_fn(|i| self.0[i].to_array()[index]))
    }
}

impl SquareSet {
    const EMPTY: Self = Self([0; 4]);
    /// Every square inside the fence.
    pub(crate) const FIELD: Self = {
        let rows = 0x7ffe_7ffe_7ffe_7ffe;
        Self([rows << 16, rows, rows, rows >> 16])
    };

    #[inline]
    pub(crate) fn of(squares: &[Square]) -> Self {
        let mut set = Self::EMPTY;
        for &square in squares {
            set.toggle(square);
        }
        set
    }

    #[inline]
    pub(crate) fn toggle(&mut self, square: Square) {
        self.0[square.row() % 4] ^= 1 << (square.row() / 4 * 16 + square.column());
    }

    #[inline]
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.row(square.row()) >> square.column() & 1 != 0
    }

    /// One row, with a bit for each column.
    #[inline]
    pub(crate) fn row(&self, row: usize) -> u16 {
        (self.0[row % 4] >> (row / 4 * 16)) as u16
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }
}

#[expect(clippy::inline_always, reason = "a direction must be a constant where these are used")]
impl<W: Word> SquareSet<W> {
    /// Each cell moved one step. Only cells of the fence can wrap round, and they land on the fence.
    #[inline(always)]
    pub(crate) fn step(self, direction: Direction) -> Self {
        let [a, b, c, d] = self.0;
        Self(match direction {
            Direction::Up => [d << 16, a, b, c],
            Direction::Down => [b, c, d, a >> 16],
            Direction::Left => [a >> 1, b >> 1, c >> 1, d >> 1],
            Direction::Right => [a << 1, b << 1, c << 1, d << 1],
        })
    }

    /// The cells next to any of these.
    #[inline(always)]
    pub(crate) fn neighbours(self) -> Self {
        self.step(Direction::Up)
            | self.step(Direction::Down)
            | self.step(Direction::Left)
            | self.step(Direction::Right)
    }

    /// The squares on rays that leave these cells in `direction` and stay within `open`, a part of the field.
    #[inline(always)]
    pub(crate) fn rays(self, direction: Direction, open: Self) -> Self {
        let (first, open) = ((self.step(direction) & open).0, open.0);
        let reversed = |[a, b, c, d]: [W; 4]| [d, c, b, a];
        Self(match direction {
            Direction::Up => fill_across_words(first, open, |word, bits| word << bits),
            Direction::Down => {
                reversed(fill_across_words(reversed(first), reversed(open), |word, bits| word >> bits))
            }
            Direction::Left => array::from_fn(|i| fill_down_bits(first[i], open[i])),
            // A carry runs along the open squares.
            Direction::Right => array::from_fn(|i| ((open[i] + first[i]) ^ open[i] | first[i]) & open[i]),
        })
    }
}

/// A Kogge-Stone fill towards the low end of each row.
#[inline]
fn fill_down_bits<W: Word>(mut filled: W, mut open: W) -> W {
    for bits in [1, 2, 4, 8] {
        filled = filled | open & filled >> bits;
        open = open & open >> bits;
    }
    filled
}

/// Fills through each group of four rows, carries from group to group, and fills through the groups again.
#[inline]
fn fill_across_words<W: Word>(mut filled: [W; 4], open: [W; 4], shift: impl Fn(W, u32) -> W) -> [W; 4] {
    for i in 1..4 {
        filled[i] = filled[i] | filled[i - 1] & open[i];
    }
    let clear = open[0] & open[1] & open[2] & open[3];
    filled[3] = filled[3] | clear & shift(filled[3], 16);
    filled[3] = filled[3] | clear & shift(clear, 16) & shift(filled[3], 32);
    filled[0] = filled[0] | open[0] & shift(filled[3], 16);
    for i in 1..3 {
        filled[i] = filled[i] | filled[i - 1] & open[i];
    }
    filled
}

impl<W: Word> BitOr for SquareSet<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl<W: Word> BitAnd for SquareSet<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl<W: Word> Not for SquareSet<W> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(array::from_fn(|i| !self.0[i]))
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use parlour_core::Rng;

    use super::*;

    #[test]
    fn rays_match_walking_square_by_square() {
        let mut rng = Rng::new(1);
        let mut one_in = |odds| Square::all().filter(|_| rng.below(odds) == 0).collect::<Vec<_>>();
        for direction in Direction::ALL.repeat(200) {
            let (starts, open) = (one_in(20), SquareSet::FIELD & !SquareSet::of(&one_in(12)));
            let walk = |start: &Square| {
                successors(start.step(direction), |square| square.step(direction))
                    .take_while(|&square| open.contains(square))
            };
            let walked = starts.iter().flat_map(walk).map(|square| SquareSet::of(&[square]));
            assert_eq!(
                SquareSet::of(&starts).rays(direction, open),
                walked.fold(SquareSet::EMPTY, BitOr::bitor)
            );
        }
    }
}
