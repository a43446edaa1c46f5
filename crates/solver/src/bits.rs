//! Bitboards, alone or side by side.
//!
//! Every rule is written once, against [`Bits`], and so runs on a single board or on a vector of them.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor};

/// The most boards in a vector.
pub(crate) const MAX_LANES: usize = 8;
/// In memory, the high half of a 128-bit board lies this many words after its low half.
pub(crate) const HIGH_HALVES: usize = 16;
/// 2⁶⁴ divided by the golden ratio.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// One bitboard, or several that are worked on in step.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// The integer that holds one board.
    type Word: Word;
    /// The number of boards.
    const LANES: usize;

    /// The same board in every lane.
    fn splat(word: Self::Word) -> Self;
    /// The first `LANES` of `words`.
    fn load(words: [Self::Word; MAX_LANES]) -> Self;
    /// Writes the boards to the first `LANES` places of `out`.
    fn write(self, out: &mut [u64]);
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// `self << by`. In a vector, `by` must be from 1 to 63.
    fn up(self, by: u32) -> Self;
    /// `self >> by`, likewise.
    fn down(self, by: u32) -> Self;
    /// All ones where the board is empty, else 0.
    fn if_empty(self) -> Self;
    /// Bit `i` tells whether the board in lane `i` is empty.
    fn empty_lanes(self) -> u32;

    /// Takes the lowest set bits out of `word`, one to a lane; 0 in the lanes that are left over.
    #[inline(always)]
    fn deal(word: &mut Self::Word) -> Self {
        let mut bits = [Self::Word::ZERO; MAX_LANES];
        for bit in &mut bits[..Self::LANES] {
            *bit = word.lowest();
            *word = word.without_lowest();
        }
        Self::load(bits)
    }

    /// Bit `i` tells whether the board in lane `i` has any bit.
    #[inline(always)]
    fn used_lanes(self) -> u32 {
        self.empty_lanes() ^ ((1 << Self::LANES) - 1)
    }

    /// Each board, or that of `other` if it is empty.
    #[inline(always)]
    fn or_if_empty(self, other: Self) -> Self {
        self | (other & self.if_empty())
    }

    /// Each board without its lowest bit.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::splat(Self::Word::ONE))
    }

    /// The lowest bit of each board.
    #[inline(always)]
    fn lowest(self) -> Self {
        self.without(self.minus(Self::splat(Self::Word::ONE)))
    }
}

/// A single bitboard.
pub(crate) trait Word: Bits<Word = Self> + Ord + Debug + Default + Send + Sync + Into<u128> {
    const ZERO: Self;
    const ONE: Self;
    /// Whether this is wider than 64 bits.
    const WIDE: bool;

    /// The low bits of `wide`.
    fn narrow(wide: u128) -> Self;
    /// The low 64 bits.
    #[inline(always)]
    fn low(self) -> u64 {
        self.into() as u64
    }
    /// The high 64 bits.
    #[inline(always)]
    fn high(self) -> u64 {
        (self.into() >> 64) as u64
    }
    /// The board that [`Bits::write`] put at `index`.
    #[inline(always)]
    fn read(words: &[u64], index: usize) -> Self {
        let high = if Self::WIDE { words[index + HIGH_HALVES] } else { 0 };
        Self::narrow(u128::from(high) << 64 | u128::from(words[index]))
    }
    /// A hash whose top bits are the best mixed.
    #[inline(always)]
    fn hash(self) -> u64 {
        self.low().wrapping_mul(GOLDEN).wrapping_add(self.high().wrapping_mul(GOLDEN.wrapping_mul(GOLDEN)))
    }
    /// The number of set bits.
    fn count(self) -> u32;
    /// The index of the lowest set bit.
    fn first(self) -> u32;
}

macro_rules! word {
    ($word:ty) => {
        impl Bits for $word {
            type Word = Self;
            const LANES: usize = 1;

            #[inline(always)]
            fn splat(word: Self) -> Self {
                word
            }
            #[inline(always)]
            fn load(words: [Self; MAX_LANES]) -> Self {
                words[0]
            }
            #[inline(always)]
            fn write(self, out: &mut [u64]) {
                out[0] = self.low();
                if Self::WIDE {
                    out[HIGH_HALVES] = self.high();
                }
            }
            #[inline(always)]
            fn without(self, other: Self) -> Self {
                self & !other
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn up(self, by: u32) -> Self {
                self << by
            }
            #[inline(always)]
            fn down(self, by: u32) -> Self {
                self >> by
            }
            #[inline(always)]
            fn if_empty(self) -> Self {
                Self::from(self == 0).wrapping_neg()
            }
            #[inline(always)]
            fn empty_lanes(self) -> u32 {
                u32::from(self == 0)
            }
        }

        impl Word for $word {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const WIDE: bool = Self::BITS > 64;

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

word!(u64);
word!(u128);
