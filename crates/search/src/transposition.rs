//! The transposition table of the alpha-beta search.

use crate::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(crate) struct Transposition {
    pub(crate) key: u64,
    pub(crate) value: Value,
    pub(crate) depth: u8,
    pub(crate) bound: Bound,
    /// The best move's place in the node's sorted moves.
    pub(crate) best: u8,
    /// Whether any line below ended in an estimate.
    pub(crate) estimated: bool,
}

/// A pair of entries for each index: the deepest so far, and the latest.
pub(crate) struct Transpositions(Vec<[Option<Transposition>; 2]>);

impl Transpositions {
    pub(crate) fn new(entries: usize) -> Self {
        Self(vec![[None; 2]; entries / 2])
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill([None; 2]);
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<Transposition> {
        self.0.get(self.index(key))?.iter().flatten().find(|entry| entry.key == key).copied()
    }

    #[inline]
    pub(crate) fn put(&mut self, entry: Transposition) {
        let index = self.index(entry.key);
        if let Some([deepest, latest]) = self.0.get_mut(index) {
            let displaces = deepest.is_none_or(|old| old.key == entry.key || old.depth <= entry.depth);
            *(if displaces { deepest } else { latest }) = Some(entry);
        }
    }
}
