//! A thread's own transposition table, small enough for the processor's cache. It keeps the latest results.
//!
//! An entry is its key above the bounds of a [`Record`], in one word or, for 128-bit boards, two. The top
//! bits of the key find no room. But keys that differ only there have hashes that differ in just as many
//! top bits, so they have different entries.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::bits::Word;
use crate::record::Record;

const BOUNDS: u64 = (1 << Record::BOUND_BITS) - 1;

#[derive(Clone, Copy)]
pub(crate) struct LeafTable<'a> {
    words: &'a [AtomicU64],
    /// From a hash to the index of a word.
    shift: u32,
}

impl<'a> LeafTable<'a> {
    /// 256 KiB, which fits the second-level cache of any recent processor, and tells all keys apart.
    pub(crate) const WORDS: usize = 2 << Record::BOUND_BITS;

    /// The number of `words` must be a power of two.
    pub(crate) fn new(words: &'a [AtomicU64]) -> Self {
        Self { words, shift: 64 - words.len().ilog2() }
    }

    /// The word for the record of `key`, the tag that it has then, and for a wide key the other word.
    #[inline(always)]
    fn entry<W: Word>(&self, key: W) -> (&AtomicU64, u64, Option<&AtomicU64>) {
        let at = (key.hash() >> self.shift) as usize;
        if W::WIDE {
            let [low, high] = &self.words.as_chunks().0[at / 2];
            (high, key.high() << Record::BOUND_BITS, Some(low))
        } else {
            (&self.words[at], key.low() << Record::BOUND_BITS, None)
        }
    }

    #[inline(always)]
    pub(crate) fn get<W: Word>(&self, key: W) -> Record {
        let (word, tag, low) = self.entry(key);
        let bounds = word.load(Relaxed) ^ tag;
        let difference = (bounds & !BOUNDS) | low.map_or(0, |low| low.load(Relaxed) ^ key.low());
        Record::from_bits(std::hint::select_unpredictable(difference == 0, bounds, 0))
    }

    /// Adds to what is known of `key`.
    #[inline(always)]
    pub(crate) fn put<W: Word>(&self, key: W, record: Record) {
        let (word, tag, low) = self.entry(key);
        word.store(tag | (record.merge(self.get(key)).bits() & BOUNDS), Relaxed);
        if let Some(low) = low {
            low.store(key.low(), Relaxed);
        }
    }
}
