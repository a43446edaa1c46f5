//! The solver's memory, and how it is divided into tables.

use crate::geometry::Geometry;
use crate::leaves::LeafTable;
use crate::limits::SolveError;
use crate::record::Record;
use crate::table::MainTable;
use crate::words::Words;

/// The least memory that a solver works in, and what each thread needs.
pub(crate) const MIN_BYTES: usize = 2 * 8 * LeafTable::WORDS;

/// A leaf table for each thread and then the main table, in one allocation, for one geometry.
pub(crate) struct Tables {
    geometry: Geometry,
    threads: usize,
    words: Words,
}

impl Tables {
    pub(crate) fn new(geometry: Geometry, bytes: usize, threads: usize) -> Result<Self, SolveError> {
        let threads = if cfg!(target_family = "wasm") { 1 } else { threads.min(bytes / MIN_BYTES) };
        Ok(Self { geometry, threads, words: Words::zeroed(bytes).ok_or(SolveError::OutOfMemory(bytes))? })
    }

    pub(crate) fn geometry(&self) -> Geometry {
        self.geometry
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Whether positions can be searched as 64-bit boards.
    pub(crate) fn hold_narrow_keys(&self) -> bool {
        MainTable::holds_narrow_keys(self.geometry, self.words.len() - self.threads * LeafTable::WORDS)
    }

    pub(crate) fn main(&self) -> MainTable<'_> {
        MainTable::new(&self.words[self.threads * LeafTable::WORDS..], self.geometry)
    }

    /// The keys whose records took the `least` work or more.
    pub(crate) fn costly_entries(&self, least: u32, found: impl FnMut(u128, Record)) {
        if self.hold_narrow_keys() {
            self.main().costly_entries::<u64>(least, found);
        } else {
            self.main().costly_entries::<u128>(least, found);
        }
    }

    /// Adds to what the main table knows of `key`.
    pub(crate) fn put(&self, key: u128, record: Record) {
        if self.hold_narrow_keys() {
            self.main().put(key as u64, record);
        } else {
            self.main().put(key, record);
        }
    }

    pub(crate) fn leaves(&self, thread: usize) -> LeafTable<'_> {
        LeafTable::new(&self.words[thread * LeafTable::WORDS..][..LeafTable::WORDS])
    }
}
