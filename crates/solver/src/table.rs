//! The large transposition table that all threads share. It keeps the results that took the most work.
//!
//! A match is never a mere coincidence of hashes: an entry and its place identify the key exactly. With
//! 64-bit boards an entry is one word, the low bits of the key above a [`Record`], so threads need no locks.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use crate::bits::{GOLDEN, Word};
use crate::geometry::Geometry;
use crate::record::Record;

/// The entries in a bucket for 64-bit boards.
const WAYS: usize = 4;
const RECORD: u64 = (1 << Record::BITS) - 1;

#[derive(Clone, Copy)]
pub(crate) struct MainTable<'a> {
    words: &'a [AtomicU64],
    multiplier: u64,
}

impl<'a> MainTable<'a> {
    /// Whether this many one-word entries can tell all positions of `geometry` apart.
    ///
    /// An entry drops the top bits of its key. Keys that differ only there have hashes that differ in just
    /// as many top bits, so they fall into different buckets as long as there are enough of those.
    pub(crate) fn holds_narrow_keys(geometry: Geometry, entries: usize) -> bool {
        geometry.bits() <= 64.min(64 - Record::BITS + (entries / WAYS).ilog2())
    }

    pub(crate) fn new(words: &'a [AtomicU64], geometry: Geometry) -> Self {
        // The product of a key and this keeps exactly as many bits as the key has, at the top of the word.
        let unused = 64_u32.saturating_sub(geometry.bits());
        Self { words, multiplier: (GOLDEN >> unused | 1) << unused }
    }

    #[inline(always)]
    fn narrow(&self, key: u64) -> &'a [AtomicU64; WAYS] {
        let (buckets, _) = self.words.as_chunks();
        &buckets[scale(key.wrapping_mul(self.multiplier), buckets.len())]
    }

    #[inline(always)]
    fn wide(&self, key: u128) -> WideBucket<'a> {
        let (buckets, _) = self.words.as_chunks();
        WideBucket(&buckets[scale(key.hash(), buckets.len())])
    }

    /// Starts to fetch the bucket of `key` from memory.
    #[inline(always)]
    pub(crate) fn prefetch<W: Word>(&self, key: W) {
        prefetch(if W::WIDE { &self.wide(key.into()).0[0] } else { &self.narrow(key.low())[0] });
    }

    #[inline(always)]
    pub(crate) fn get<W: Word>(&self, key: W) -> Record {
        if W::WIDE {
            return self.wide(key.into()).get(key.into());
        }
        // The right entry has only its record left once its tag is cancelled, and so is the smallest.
        let tag = key.low() << Record::BITS;
        let mut least = u64::MAX;
        for entry in self.narrow(key.low()) {
            least = least.min(entry.load(Relaxed) ^ tag);
        }
        Record::from_bits(std::hint::select_unpredictable(least <= RECORD, least, 0))
    }

    /// Adds to what is known of `key`. A new key evicts the entry that took the least work.
    #[inline(always)]
    pub(crate) fn put<W: Word>(&self, key: W, mut record: Record) {
        if W::WIDE {
            return self.wide(key.into()).put(key.into(), record);
        }
        let (tag, bucket) = (key.low() << Record::BITS, self.narrow(key.low()));
        let mut victim = usize::MAX;
        for (way, entry) in bucket.iter().enumerate() {
            let word = entry.load(Relaxed) ^ tag;
            if word <= RECORD {
                (victim, record) = (way, record.merge(Record::from_bits(word)));
                break;
            }
            victim = victim.min(Record::from_bits(word).work() as usize * WAYS + way);
        }
        bucket[victim % WAYS].store(tag | record.bits(), Relaxed);
    }

    /// The keys whose records took the `least` work or more, in a table of `W` that no thread is writing to.
    pub(crate) fn costly_entries<W: Word>(self, least: u32, mut found: impl FnMut(u128, Record)) {
        if W::WIDE {
            let entries = self.words.as_chunks().0.iter().flat_map(|words| WideBucket(words).entries());
            return entries
                .filter(|(_, record)| record.work() >= least)
                .for_each(|(key, record)| found(key, record));
        }
        let (buckets, _) = self.words.as_chunks::<WAYS>();
        let unused = self.multiplier.trailing_zeros();
        let inverse = inverse(self.multiplier >> unused);
        // The bits of a hash that the stored bits of its key decide.
        let decided = u64::MAX >> Record::BITS.saturating_sub(unused);
        for (index, bucket) in buckets.iter().enumerate() {
            for word in bucket.iter().map(|entry| entry.load(Relaxed)) {
                if Record::from_bits(word).work() >= least {
                    // Of the hashes that end in those bits, just one belongs in this bucket.
                    let first = ((index as u128) << 64).div_ceil(buckets.len() as u128) as u64;
                    let ending = (word >> Record::BITS).wrapping_mul(self.multiplier);
                    let hash = first.wrapping_add(ending.wrapping_sub(first) & decided);
                    found((hash.wrapping_mul(inverse) >> unused).into(), Record::from_bits(word));
                }
            }
        }
    }
}

/// `hash × length / 2⁶⁴`.
#[inline(always)]
fn scale(hash: u64, length: usize) -> usize {
    let length = length as u64;
    if usize::BITS <= 32 {
        // The same, without the 128-bit product that WebAssembly lacks.
        (((hash >> 32) * length + ((u64::from(hash as u32) * length) >> 32)) >> 32) as usize
    } else {
        ((u128::from(hash) * u128::from(length)) >> 64) as usize
    }
}

/// What `odd` must be multiplied by to give 1, modulo 2⁶⁴. Each step doubles the bits that are right.
fn inverse(odd: u64) -> u64 {
    (0..5).fold(odd, |guess, _| guess.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(guess))))
}

#[inline(always)]
#[allow(unsafe_code)]
fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(word.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(word.load(Relaxed));
}

/// A cache line for 128-bit boards: a version, three records in one word, and their three keys.
///
/// That cannot be read in one go. So the version is odd during a write, and a thread that sees it odd, or
/// sees it change, does without the bucket.
struct WideBucket<'a>(&'a [AtomicU64; 8]);

impl WideBucket<'_> {
    #[inline(always)]
    fn entries(&self) -> [(u128, Record); 3] {
        let word = |at: usize| self.0[at].load(Relaxed);
        let records = word(1);
        std::array::from_fn(|way| {
            let key = u128::from(word(2 * way + 3)) << 64 | u128::from(word(2 * way + 2));
            (key, Record::from_bits(records >> (way as u32 * Record::BITS)))
        })
    }

    #[inline(always)]
    fn get(&self, key: u128) -> Record {
        let version = self.0[0].load(Acquire);
        let mut found = Record::NOTHING;
        for (stored, record) in self.entries() {
            found = std::hint::select_unpredictable(stored == key, record, found);
        }
        fence(Acquire);
        if self.0[0].load(Relaxed) == version & !1 { found } else { Record::NOTHING }
    }

    #[inline]
    fn put(&self, key: u128, record: Record) {
        let version = self.0[0].load(Relaxed) & !1;
        if self.0[0].compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let entries = self.entries();
        let way = (0..3).min_by_key(|&way| (entries[way].0 != key, entries[way].1.work())).unwrap_or(0);
        let (old_key, old) = entries[way];
        let new = if old_key == key { record.merge(old) } else { record };
        let change = (old.bits() ^ new.bits()) << (way as u32 * Record::BITS);
        self.0[1].store(self.0[1].load(Relaxed) ^ change, Relaxed);
        self.0[2 * way + 2].store(key.low(), Relaxed);
        self.0[2 * way + 3].store(key.high(), Relaxed);
        self.0[0].store(version + 2, Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gives_its_keys_back<W: Word>(width: usize, height: usize, words: usize) {
        let geometry = Geometry::new(width, height, 4).unwrap();
        assert!(W::WIDE || MainTable::holds_narrow_keys(geometry, words));
        let words: Vec<_> = (0..words).map(|_| AtomicU64::new(0)).collect();
        let (table, record) = (MainTable::new(&words, geometry), Record::between(-3, 5).with_work(7));
        let mut keys: Vec<_> = (1..200_u128)
            .map(|n| n.wrapping_mul(u128::MAX / 1009 + 12_345).wrapping_pow(3) >> (128 - geometry.bits()))
            .collect();
        for &key in &keys {
            table.put(W::narrow(key), record);
            assert_eq!(table.get(W::narrow(key)), record);
            assert_eq!(table.get(W::narrow(key ^ 1 << (geometry.bits() - 1))), Record::NOTHING);
        }
        let mut found = Vec::new();
        table.costly_entries::<W>(7, |key, _| found.push(key));
        found.sort_unstable();
        keys.sort_unstable();
        assert_eq!(found, keys);
    }

    #[test]
    fn an_entry_and_its_place_give_the_whole_key() {
        gives_its_keys_back::<u64>(6, 5, 40_004);
        gives_its_keys_back::<u64>(7, 6, 40_004);
        gives_its_keys_back::<u64>(8, 7, 1_100_004);
        gives_its_keys_back::<u128>(16, 7, 80_008);
    }
}
