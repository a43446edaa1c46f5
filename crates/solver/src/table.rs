//! Transposition tables.
//!
//! A match is never a mere coincidence of hashes: an entry and its place identify the key exactly. With
//! 64-bit boards an entry is one word, the low bits of the key above a [`Record`], so threads need no locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::bits::Word;
use crate::geometry::Geometry;
use crate::record::Record;

/// The words in a bucket for 128-bit boards: a lock and three records, then their three keys.
const WIDE_WORDS: usize = 8;
const LOCKED: u64 = 1 << 63;
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// The large table that all threads share. It keeps the results that took the most work.
pub(crate) type MainTable<'a> = Table<'a, 4>;
/// A thread's own table, small enough for the processor's cache. It keeps the latest results.
pub(crate) type LeafTable<'a> = Table<'a, 1>;

#[derive(Clone, Copy)]
pub(crate) struct Table<'a, const WAYS: usize> {
    words: &'a [AtomicU64],
    multiplier: u64,
}

impl<'a, const WAYS: usize> Table<'a, WAYS> {
    /// With one entry in a bucket there is no victim to choose, and so no need to store the work.
    const RECORD_BITS: u32 = if WAYS == 1 { Record::BOUND_BITS } else { Record::BITS };
    const RECORD: u64 = (1 << Self::RECORD_BITS) - 1;

    /// Whether this many one-word entries can tell all positions of `geometry` apart.
    ///
    /// An entry drops the top bits of its key. Keys that differ only there have hashes that differ in just
    /// as many top bits, so they fall into different buckets as long as there are enough of those.
    pub(crate) fn holds_narrow_keys(geometry: Geometry, entries: usize) -> bool {
        geometry.bits() <= 64.min(64 - Self::RECORD_BITS + (entries / WAYS).ilog2())
    }

    pub(crate) fn new(words: &'a [AtomicU64], geometry: Geometry) -> Self {
        // The product of a key and this keeps exactly as many bits as the key has, at the top of the word.
        let unused = 64_u32.saturating_sub(geometry.bits());
        Self { words, multiplier: (GOLDEN >> unused | 1) << unused }
    }

    #[inline(always)]
    pub(crate) fn hash<W: Word>(&self, key: W) -> u64 {
        let key: u128 = key.into();
        (key as u64 ^ ((key >> 64) as u64).wrapping_mul(GOLDEN)).wrapping_mul(self.multiplier)
    }

    #[inline(always)]
    fn bucket<const N: usize, W: Word>(&self, key: W) -> &'a [AtomicU64; N] {
        let (buckets, _) = self.words.as_chunks();
        &buckets[((u128::from(self.hash(key)) * buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch the bucket of `key` from memory.
    #[inline(always)]
    pub(crate) fn prefetch<W: Word>(&self, key: W) {
        let word =
            if W::WIDE { &self.bucket::<WIDE_WORDS, W>(key)[0] } else { &self.bucket::<WAYS, W>(key)[0] };
        #[cfg(target_arch = "x86_64")]
        crate::x86::prefetch(word);
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(word.load(Relaxed));
    }

    #[inline(always)]
    pub(crate) fn get<W: Word>(&self, key: W) -> Record {
        if W::WIDE {
            return self.update_wide(key.into(), Record::NOTHING);
        }
        // The right entry has only its record left once its tag is cancelled, and so is the smallest.
        let tag = key.low() << Self::RECORD_BITS;
        let mut least = u64::MAX;
        for entry in self.bucket::<WAYS, W>(key) {
            least = least.min(entry.load(Relaxed) ^ tag);
        }
        Record::from_bits(std::hint::select_unpredictable(least <= Self::RECORD, least, 0))
    }

    /// Adds to what is known of `key`. A new key evicts the entry that took the least work.
    #[inline(always)]
    pub(crate) fn put<W: Word>(&self, key: W, record: Record) {
        if W::WIDE {
            self.update_wide(key.into(), record);
            return;
        }
        let tag = key.low() << Self::RECORD_BITS;
        let bucket = self.bucket::<WAYS, W>(key);
        let (mut victim, mut record) = (usize::MAX, record);
        for (way, entry) in bucket.iter().enumerate() {
            let word = entry.load(Relaxed) ^ tag;
            if word <= Self::RECORD {
                (victim, record) = (way, record.merge(Record::from_bits(word)));
                break;
            }
            victim = victim.min(Record::from_bits(word).work() as usize * WAYS + way);
        }
        bucket[victim % WAYS].store(tag | (record.bits() & Self::RECORD), Relaxed);
    }

    /// The 7×6 keys whose records took the `least` work or more.
    pub(crate) fn costly_entries(self, least: u32) -> impl Iterator<Item = (u64, Record)> + use<'a, WAYS> {
        let kept = 64 - Self::RECORD_BITS;
        self.words.iter().filter_map(move |entry| {
            let word = Some(entry.load(Relaxed)).filter(|&word| Record::from_bits(word).work() >= least)?;
            // Of the keys that end in the stored bits, just one belongs in this bucket.
            let mut keys = (0..1 << (Geometry::STANDARD.bits() - kept))
                .map(|top| top << kept | word >> Self::RECORD_BITS);
            let key = keys.find(|&key| {
                self.bucket::<WAYS, u64>(key).as_ptr_range().contains(&std::ptr::from_ref(entry))
            })?;
            Some((key, Record::from_bits(word)))
        })
    }

    /// Merges `record` into what is known of `key`, and returns the result. A wide entry cannot be read in
    /// one go, so the bucket is locked; a thread that finds it locked does without.
    #[inline]
    fn update_wide(&self, key: u128, mut record: Record) -> Record {
        let [head, keys @ ..] = self.bucket::<WIDE_WORDS, u128>(key);
        let mut records = head.fetch_or(LOCKED, Acquire);
        if records & LOCKED != 0 {
            return record;
        }
        let halves = [key as u64, (key >> 64) as u64];
        let at = |way: usize| Record::from_bits(records >> (way as u32 * Record::BITS));
        let found =
            (0..3).find(|way| [keys[2 * way].load(Relaxed), keys[2 * way + 1].load(Relaxed)] == halves);
        record = found.map_or(record, |way| record.merge(at(way)));
        if record != Record::NOTHING {
            let way = found.or_else(|| (0..3).min_by_key(|&way| at(way).work())).unwrap_or(0);
            records ^= (at(way).bits() ^ record.bits()) << (way as u32 * Record::BITS);
            keys[2 * way].store(halves[0], Relaxed);
            keys[2 * way + 1].store(halves[1], Relaxed);
        }
        head.store(records, Release);
        record
    }
}
