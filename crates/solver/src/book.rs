//! The opening book: bounds on the scores of the 7×6 positions that cost the most to search.

use std::borrow::Cow;

use crate::position::Position;
use crate::record::Record;
use crate::shape::{Shape, Standard};

/// Entries of eight bytes, big-endian and sorted: the smaller of the keys of a position and of its mirror
/// image, then the bounds of a [`Record`].
#[derive(Clone)]
pub(crate) struct Book {
    entries: Cow<'static, [[u8; 8]]>,
    plies: u32,
}

impl Book {
    pub(crate) const EMPTY: &Self = &Self { entries: Cow::Borrowed(&[]), plies: 0 };
    pub(crate) const BUILT_IN: &Self = Self::EMPTY;

    /// Every position in the book has fewer tokens than this.
    #[inline(always)]
    pub(crate) fn plies(&self) -> u32 {
        self.plies
    }

    pub(crate) fn look_up(&self, position: &Position) -> Record {
        if position.ply() < self.plies as usize { self.get(key(position)) } else { Record::NOTHING }
    }

    pub(crate) fn get(&self, key: u64) -> Record {
        let found =
            self.entries.binary_search_by_key(&key, |&entry| u64::from_be_bytes(entry) >> Record::BOUND_BITS);
        found.map_or(Record::NOTHING, |at| {
            Record::from_bits(u64::from_be_bytes(self.entries[at]) ^ key << Record::BOUND_BITS)
        })
    }
}

/// The key that a 7×6 position shares with its mirror image.
fn key(position: &Position) -> u64 {
    let layout = Standard.layout();
    let key = (position.occupied as u64 + layout.bottom) | position.mine as u64;
    key.min(layout.mirror(key))
}
