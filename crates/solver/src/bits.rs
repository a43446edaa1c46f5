//! Bitboards, alone or side by side.
//!
//! Every rule is written once, against [`Bits`], and so runs on a single board or on a vector of them.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor};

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
    /// The lowest set bits of `word`, one to a lane; 0 in the lanes that are left over.
    fn deal(word: Self::Word) -> Self;
    /// Writes the boards to the first `LANES` places of `out`.
    fn write(self, out: &mut [Self::Word]);
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// `self << by`.
    fn up(self, by: u32) -> Self;
    /// `self >> by`.
    fn down(self, by: u32) -> Self;
    /// All ones where the board is empty, else 0.
    fn if_empty(self) -> Self;
    /// Bit `i` tells whether the board in lane `i` is empty.
    fn empty_lanes(self) -> u32;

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
            fn deal(word: Self) -> Self {
                word.lowest()
            }
            #[inline(always)]
            fn write(self, out: &mut [Self]) {
                out[0] = self;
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
