//! A thread's own transposition table, small enough for the processor's cache. It keeps the latest results.
//!
//! An entry is its key above a [`Bound`], in one word or, for 128-bit keys, two. The top bits of the key find
//! no room. But keys that differ only there have hashes that differ in just as many top bits, so they have
//! different entries.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::bits::Word;

/// That one player is sure of some score: a bit for the player, above seven for 64 less the score.
#[derive(Clone, Copy)]
pub(crate) struct Bound(u64);

impl Bound {
    const BITS: u32 = 8;
    const PLAYER: u64 = 1 << 7;

    /// That the player who moves at `ply` scores at least `target`.
    #[inline(always)]
    pub(crate) fn new(ply: u32, target: i32) -> Self {
        Self((u64::from(ply % 2) * Self::PLAYER) | u64::from((64 - target) as u32))
    }

    /// That the other player prevents it.
    #[inline(always)]
    pub(crate) fn opposite(self) -> Self {
        Self(self.0 ^ ((1 << Self::BITS) - 1))
    }

    #[inline(always)]
    pub(crate) fn implies(self, other: Self) -> bool {
        self.0 ^ (other.0 & Self::PLAYER) <= other.0 % Self::PLAYER
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LeafTable<'a> {
    words: &'a [AtomicU64],
    /// From a hash to the index of a word.
    shift: u32,
}

impl<'a> LeafTable<'a> {
    /// 256 KiB, which fits the second-level cache of any recent processor.
    pub(crate) const WORDS: usize = 1 << 15;

    /// The number of `words` must be a power of two, and at least 512 to tell all keys apart.
    pub(crate) fn new(words: &'a [AtomicU64]) -> Self {
        Self { words, shift: 64 - words.len().ilog2() }
    }

    /// The word for the bound of `key`, the tag that it has then, and for a wide key the other word.
    #[inline(always)]
    fn entry<W: Word>(&self, key: W) -> (&AtomicU64, u64, Option<&AtomicU64>) {
        let at = (key.hash() >> self.shift) as usize;
        if W::WIDE {
            let [low, high] = &self.words.as_chunks().0[at / 2];
            (high, key.high() << Bound::BITS, Some(low))
        } else {
            (&self.words[at], key.low() << Bound::BITS, None)
        }
    }

    /// The entry of another key leaves higher bits set, and so implies nothing.
    #[inline(always)]
    pub(crate) fn get<W: Word>(&self, key: W) -> Bound {
        let (word, tag, low) = self.entry(key);
        let differs = low.is_some_and(|low| low.load(Relaxed) != key.low());
        Bound((word.load(Relaxed) ^ tag) | u64::from(differs) << Bound::BITS)
    }

    #[inline(always)]
    pub(crate) fn put<W: Word>(&self, key: W, bound: Bound) {
        let (word, tag, low) = self.entry(key);
        word.store(tag | bound.0, Relaxed);
        if let Some(low) = low {
            low.store(key.low(), Relaxed);
        }
    }
}
