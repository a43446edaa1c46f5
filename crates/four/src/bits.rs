//! Sets of slots as integers, from one machine word up to the largest board.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::options::Shape;

/// A set of slots. Slot `(column, row)` is bit `column * stride + row`.
pub(crate) trait Bits:
    Copy + Eq + Send + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const EMPTY: Self;

    fn bit(index: u32) -> Self;
    fn narrow(wide: Wide) -> Self;
    /// Shifts towards bit 0, by less than 64.
    fn down(self, distance: u32) -> Self;
    /// Shifts away from bit 0, by less than 64.
    fn up(self, distance: u32) -> Self;
    fn count(self) -> u32;
    /// The index of the lowest bit of a set that is not empty.
    fn lowest(self) -> u32;
    /// Mixes the set into a running hash.
    fn hash_into(self, hash: u64) -> u64;

    #[inline]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// The first slots of the winning lines along `step`.
    #[inline]
    fn line_starts(self, step: u32, connect: u32) -> Self {
        (1..connect).fold(self, |starts, _| self & starts.down(step))
    }

    #[inline]
    fn has_line(self, shape: Shape) -> bool {
        shape
            .steps()
            .into_iter()
            .fold(Self::EMPTY, |all, step| all | self.line_starts(step, shape.connect))
            .any()
    }

    /// The places where one more token would make a line, taken ones and those off the board included.
    #[expect(clippy::inline_always, reason = "it unrolls to a few shifts where the shape is a constant")]
    #[inline(always)]
    fn completions(self, shape: Shape) -> Self {
        let needed = shape.connect as usize - 1;
        let mut found = Self::EMPTY;
        // The usual length is spelt out, as a build for size would not unroll the loops below.
        if needed == 3 {
            let along = |step| {
                let (before, after) = (self.up(step), self.down(step));
                let (two_before, two_after) = ((self & before).up(step), (self & after).down(step));
                let three = (self & two_before).up(step) | (self & two_after).down(step);
                three | (two_before & after) | (before & two_after)
            };
            let [upright, level, rising, falling] = shape.steps();
            return along(upright) | along(level) | along(rising) | along(falling);
        }
        for step in shape.steps() {
            let mut with_run_after = [!Self::EMPTY; 8];
            for length in 1..=needed {
                with_run_after[length] = (self & with_run_after[length - 1]).down(step);
            }
            let mut with_run_before = !Self::EMPTY;
            for length in 0..=needed {
                found = found | (with_run_before & with_run_after[needed - length]);
                with_run_before = (self & with_run_before).up(step);
            }
        }
        found
    }
}

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

macro_rules! integer_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const EMPTY: Self = 0;

            #[inline]
            fn bit(index: u32) -> Self {
                1 << index
            }
            #[inline]
            fn narrow(wide: Wide) -> Self {
                (0..Self::BITS as usize / 64).map(|word| Self::from(wide.0[word]) << (64 * word)).sum()
            }
            #[inline]
            fn down(self, distance: u32) -> Self {
                self >> (distance % 64)
            }
            #[inline]
            fn up(self, distance: u32) -> Self {
                self << (distance % 64)
            }
            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline]
            fn hash_into(self, hash: u64) -> u64 {
                (0..Self::BITS / 64).fold(hash, |hash, word| mix(hash, (u128::from(self) >> (64 * word)) as u64))
            }
        }
    )*};
}
integer_bits!(u64, u128);

const WORDS: usize = 5;

/// Enough bits for 16 columns of 17.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wide([u64; WORDS]);

impl Wide {
    #[inline]
    pub(crate) fn insert(&mut self, index: u32) {
        self.0[index as usize / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub(crate) fn contains(&self, index: u32) -> bool {
        self.0[index as usize / 64] >> (index % 64) & 1 == 1
    }

    /// A word, or nothing beyond either end.
    #[inline]
    fn word(self, index: usize) -> u128 {
        self.0.get(index).copied().unwrap_or(0).into()
    }
}

macro_rules! wordwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )*};
}
wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Bits for Wide {
    const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    fn bit(index: u32) -> Self {
        let mut set = Self::EMPTY;
        set.insert(index);
        set
    }
    #[inline]
    fn narrow(wide: Wide) -> Self {
        wide
    }
    #[inline]
    fn down(self, distance: u32) -> Self {
        Self(std::array::from_fn(|i| ((self.word(i + 1) << 64 | self.word(i)) >> (distance % 64)) as u64))
    }
    #[inline]
    fn up(self, distance: u32) -> Self {
        let pair = |i: usize| self.word(i) << 64 | self.word(i.wrapping_sub(1));
        Self(std::array::from_fn(|i| (pair(i) << (distance % 64) >> 64) as u64))
    }
    #[inline]
    fn any(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) != 0
    }
    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
    #[inline]
    fn lowest(self) -> u32 {
        let word = self.0.iter().take_while(|&&word| word == 0).count();
        64 * word as u32 + self.0[word].trailing_zeros()
    }
    #[inline]
    fn hash_into(self, hash: u64) -> u64 {
        self.0.into_iter().fold(hash, mix)
    }
}
