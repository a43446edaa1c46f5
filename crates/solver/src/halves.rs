//! Boards of 65 to 128 bits side by side: their low halves in one vector, and their high halves in another.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::bits::{Bits, HIGH_HALVES, MAX_LANES};

#[derive(Clone, Copy)]
pub(crate) struct Halves<L> {
    low: L,
    high: L,
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<L: Bits<Word = u64>> $operator for Halves<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<L: Bits<Word = u64>> Bits for Halves<L> {
    type Word = u128;
    const LANES: usize = L::LANES;

    #[inline(always)]
    fn splat(word: u128) -> Self {
        Self { low: L::splat(word as u64), high: L::splat((word >> 64) as u64) }
    }

    #[inline(always)]
    fn load(bits: [u128; MAX_LANES]) -> Self {
        let (low, high) =
            (std::array::from_fn(|at| bits[at] as u64), std::array::from_fn(|at| (bits[at] >> 64) as u64));
        Self { low: L::load(low), high: L::load(high) }
    }

    #[inline(always)]
    fn write(self, out: &mut [u64]) {
        self.low.write(out);
        self.high.write(&mut out[HIGH_HALVES..]);
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self { low: self.low.without(other.low), high: self.high.without(other.high) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.low.plus(other.low);
        let carry = ((self.low & other.low) | (self.low | other.low).without(low)).down(63);
        Self { low, high: self.high.plus(other.high).plus(carry) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let low = self.low.minus(other.low);
        let borrow = ((low & other.low) | (low | other.low).without(self.low)).down(63);
        Self { low, high: self.high.minus(other.high).minus(borrow) }
    }

    #[inline(always)]
    fn up(self, by: u32) -> Self {
        Self { low: self.low.up(by), high: self.high.up(by) | self.low.down(64 - by) }
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        Self { low: self.low.down(by) | self.high.up(64 - by), high: self.high.down(by) }
    }

    #[inline(always)]
    fn if_empty(self) -> Self {
        let both = (self.low | self.high).if_empty();
        Self { low: both, high: both }
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        (self.low | self.high).empty_lanes()
    }
}
