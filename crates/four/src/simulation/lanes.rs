//! One bit for each of many games, and random bits for all of them at once.
//!
//! Plain array code that the compiler turns into whatever vector instructions the caller enables, so the
//! results are the same on every processor.
#![expect(clippy::inline_always, reason = "only inlined code takes on the caller's vector instructions")]

use std::ops::{BitAnd, BitOr, BitXor, Not};

use parlour_core::Rng;

const WORDS: usize = 8;

/// A yes or no for each of [`Lanes::COUNT`] games.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes([u64; WORDS]);

impl Lanes {
    pub(super) const COUNT: u64 = 64 * WORDS as u64;
    pub(super) const NONE: Self = Self([0; WORDS]);
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);

    pub(super) fn first(count: u64) -> Self {
        let in_word = |word: usize| count.saturating_sub(64 * word as u64).min(64) as u32;
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(in_word(word))))
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub(super) fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
        self
    }
}

/// Keeps the compiler from vectorising the enclosing loop across its turns. Each turn fills a vector already,
/// and with AVX-512 the compiler would otherwise gather single words from eight turns, many times slower.
#[inline(always)]
pub(super) fn one_turn_at_a_time() {
    std::hint::black_box(());
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )*};
}
lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// A coin for each game: Doty-Humphrey's SFC64, one generator a word. `ChaCha8` seeds it, but would cost more
/// than the games themselves.
pub(super) struct Coins {
    state: [Lanes; 3],
    counter: u64,
}

impl Coins {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self { state: std::array::from_fn(|_| Lanes(std::array::from_fn(|_| rng.next_u64()))), counter: 0 }
    }

    #[inline(always)]
    pub(super) fn toss(&mut self) -> Lanes {
        let [a, b, c] = self.state;
        self.counter += 1;
        let output = a.zip(b, |a, b| a.wrapping_add(b).wrapping_add(self.counter));
        self.state = [
            b.zip(b, |b, _| b ^ (b >> 11)),
            c.zip(c, |c, _| c.wrapping_add(c << 3)),
            c.zip(output, |c, output| c.rotate_left(24).wrapping_add(output)),
        ];
        output
    }
}
