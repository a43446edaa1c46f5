//! The solver's memory, and how it is divided into tables.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

use crate::geometry::Geometry;
use crate::limits::SolveError;
use crate::table::{LeafTable, MainTable};

/// The words in a thread's leaf table: 256 KiB, which fits the second-level cache of any recent processor.
const LEAF_WORDS: usize = 1 << 15;

/// The least memory that a solver works in, and what each thread needs.
pub(crate) const MIN_BYTES: usize = 2 * 8 * LEAF_WORDS;

/// A leaf table for each thread and then the main table, in one allocation, for one geometry.
pub(crate) struct Tables {
    geometry: Geometry,
    threads: usize,
    words: Words,
}

impl Tables {
    pub(crate) fn new(geometry: Geometry, bytes: usize, threads: usize) -> Result<Self, SolveError> {
        Ok(Self { geometry, threads: threads.min(bytes / MIN_BYTES), words: Words::zeroed(bytes)? })
    }

    pub(crate) fn geometry(&self) -> Geometry {
        self.geometry
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Whether positions can be searched as 64-bit boards.
    pub(crate) fn hold_narrow_keys(&self) -> bool {
        LeafTable::holds_narrow_keys(self.geometry, LEAF_WORDS)
            && MainTable::holds_narrow_keys(self.geometry, self.words.len() - self.threads * LEAF_WORDS)
    }

    pub(crate) fn main(&self) -> MainTable<'_> {
        MainTable::new(&self.words[self.threads * LEAF_WORDS..], self.geometry)
    }

    pub(crate) fn leaves(&self, thread: usize) -> LeafTable<'_> {
        LeafTable::new(&self.words[thread * LEAF_WORDS..][..LEAF_WORDS], self.geometry)
    }
}

/// Atomic words straight from the operating system, which hands out each page, zeroed, when it is first
/// touched. So a large table costs nothing until it is used.
struct Words(MmapRaw);

impl Words {
    fn zeroed(bytes: usize) -> Result<Self, SolveError> {
        let map = MmapMut::map_anon(bytes).map_err(|_| SolveError::OutOfMemory(bytes))?;
        // Probes land anywhere, so with small pages nearly each one would also miss the address cache.
        // This is only advice: a system that refuses it still gives working memory.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline(always)]
    #[allow(unsafe_code, clippy::cast_ptr_alignment)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is writable, aligned to a page, initialised, private to `self` and alive as
        // long as it, and it is never reached except through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / 8) }
    }
}
