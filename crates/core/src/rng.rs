//! The portable seeded generator. Stored games depend on every bit of it.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use crate::Seat;

/// `ChaCha8`, with its own range reduction so that no library update can change a seeded game.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha8Rng);

/// Keeps the streams of one seed apart.
#[derive(Clone, Copy)]
enum Purpose {
    General = 0,
    Chance = 1,
    Bot = 2,
}

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's independent streams, such as one for each game of a long run.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::keyed([seed, Purpose::General as u64, stream, 0])
    }

    /// An unpredictable seed. It stays below 2⁵³, so that JavaScript reads it exactly.
    ///
    /// Each comes from the system, since forked processes would share any generator that was kept here.
    ///
    /// # Panics
    /// If the system has no random numbers to give.
    pub fn fresh_seed() -> u64 {
        getrandom::u64().expect("the system has a random number generator") >> 11
    }

    pub(crate) fn for_chance(seed: u64, event: usize) -> Self {
        Self::keyed([seed, Purpose::Chance as u64, event as u64, 0])
    }

    /// Keyed by output and not by the seed, which `Debug` or a later accessor could give away.
    pub(crate) fn for_bot(seed: u64, seat: Seat, action: usize) -> Self {
        let mut parent = Self::keyed([seed, Purpose::Bot as u64, action as u64, seat.index() as u64]);
        Self::new(parent.next_u64())
    }

    fn keyed(words: [u64; 4]) -> Self {
        let bytes = words.map(u64::to_le_bytes);
        Self(ChaCha8Rng::from_seed(std::array::from_fn(|i| bytes[i / 8][i % 8])))
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number below `bound`, by Lemire's method.
    ///
    /// # Panics
    /// If `bound` is 0 or does not fit 32 bits.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0 && u32::try_from(bound).is_ok(), "cannot pick among {bound} things");
        let bound = bound as u32;
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// A uniform number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, each as likely as the others.
    ///
    /// # Panics
    /// If there are none.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One of `items`, as likely as its weight.
    ///
    /// # Panics
    /// If the weights add up to 0.
    pub fn pick_weighted<T: Copy>(&mut self, items: &[T], weight: impl Fn(T) -> u32) -> T {
        let mut ticket = self.below(items.iter().map(|&item| weight(item) as usize).sum());
        for &item in items {
            match ticket.checked_sub(weight(item) as usize) {
                Some(rest) => ticket = rest,
                None => return item,
            }
        }
        unreachable!("the ticket is below the total weight")
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_published_chacha8_keystream() {
        assert_eq!(Rng::new(0).next_u64().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn chance_and_bot_streams_are_pinned() {
        let rolls: Vec<_> = (0..12).map(|event| Rng::for_chance(7, event).below(6) + 1).collect();
        assert_eq!(rolls, [1, 4, 6, 5, 2, 6, 2, 2, 1, 3, 1, 2]);
        assert_eq!(Rng::for_bot(7, Seat::SECOND, 3).next_u64(), 7_972_334_915_664_156_941);
    }

    #[test]
    fn weighted_picks_follow_the_weights() {
        let mut rng = Rng::new(1);
        let mut counts = [0u32; 3];
        for _ in 0..8000 {
            counts[rng.pick_weighted(&[0, 1, 2], |item| [1, 0, 3][item])] += 1;
        }
        assert_eq!(counts[1], 0);
        assert!(counts[0].abs_diff(2000) < 150, "{counts:?}");
    }
}
