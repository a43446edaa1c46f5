//! The format of a book.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::geometry::Geometry;
use crate::position::Position;
use crate::record::Record;
use crate::shape::{Shape, Standard};

/// The first eight bytes of a book file. Its entries follow.
const MAGIC: [u8; 8] = *b"Parlour1";
/// Every position in a book has fewer tokens than this.
pub(super) const PLIES: u32 = 15;
/// No 7×6 score is further from 0.
const MAX_SCORE: i32 = 21;
const SCORES: u64 = 2 * MAX_SCORE as u64 + 1;

/// Why bytes are not a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// They do not start as a book does.
    #[error("this is not a Parlour opening book")]
    NotABook,
    /// An entry is cut short, out of order or impossible.
    #[error("the opening book is damaged")]
    Damaged,
}

/// Eight bytes, big-endian: a position's key (49 bits), the work behind its bounds (4), and the bounds as
/// two digits in base 43 (11).
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    fn new(key: u64, record: Record) -> Self {
        let digit = |score: i32| (score.clamp(-MAX_SCORE, MAX_SCORE) + MAX_SCORE) as u64;
        Self(
            key << 15
                | u64::from(record.work()) << 11
                | (digit(record.lower()) * SCORES + digit(record.upper())),
        )
    }

    fn read(bytes: [u8; 8]) -> Self {
        Self(u64::from_be_bytes(bytes))
    }

    fn key(self) -> u64 {
        self.0 >> 15
    }

    fn record(self) -> Record {
        let (work, bounds) = (self.0 >> 11 & 15, self.0 & 2047);
        Record::between((bounds / SCORES) as i32 - MAX_SCORE, (bounds % SCORES) as i32 - MAX_SCORE)
            .with_work(work as u32)
    }
}

/// Entries in the order of their keys, searched where they lie: a book takes no time to load.
#[derive(Clone)]
pub(crate) struct Book(Cow<'static, [[u8; 8]]>);

impl Book {
    pub(crate) const EMPTY: &Self = &Self(Cow::Borrowed(&[]));

    /// A file that a test has found to be whole.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn trusted(file: &'static [u8]) -> Self {
        Self(Cow::Borrowed(file[MAGIC.len()..].as_chunks().0))
    }

    pub(super) fn read(file: &[u8]) -> Result<Self, BookError> {
        let (entries, rest) = file.strip_prefix(&MAGIC).ok_or(BookError::NotABook)?.as_chunks();
        let book = Self(Cow::Owned(entries.to_vec()));
        let is_possible = |(key, record): (u64, Record)| {
            position(key).is_some() && record.lower() <= record.upper() && record.upper() <= MAX_SCORE
        };
        let is_whole = rest.is_empty()
            && book.entries().is_sorted_by(|a, b| a.0 < b.0)
            && book.entries().all(is_possible);
        is_whole.then_some(book).ok_or(BookError::Damaged)
    }

    pub(super) fn write(records: &BTreeMap<u64, Record>) -> Vec<u8> {
        let entries = records.iter().map(|(&key, &record)| Entry::new(key, record).0.to_be_bytes());
        [MAGIC].into_iter().chain(entries).flatten().collect()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (u64, Record)> {
        self.0.iter().map(|&bytes| Entry::read(bytes)).map(|entry| (entry.key(), entry.record()))
    }

    /// Whether a book can be of any use in the search of `position`.
    pub(crate) fn may_help(position: &Position) -> bool {
        position.geometry() == Geometry::STANDARD && position.ply() < PLIES as usize
    }

    /// Whether positions with `ply` tokens are worth looking up.
    #[inline(always)]
    pub(crate) fn covers(&self, ply: u32) -> bool {
        ply < PLIES && !self.0.is_empty()
    }

    pub(crate) fn look_up(&self, position: &Position) -> Record {
        if self.covers(position.ply() as u32) { self.get(key(position)) } else { Record::NOTHING }
    }

    pub(crate) fn get(&self, key: u64) -> Record {
        let found = self.0.binary_search_by_key(&key, |&bytes| Entry::read(bytes).key());
        found.map_or(Record::NOTHING, |at| Entry::read(self.0[at]).record())
    }
}

/// The key that a 7×6 position shares with its mirror image.
pub(super) fn key(position: &Position) -> u64 {
    let layout = Standard.layout();
    let key = (position.occupied as u64 + layout.bottom) | position.mine as u64;
    key.min(layout.mirror(key))
}

/// The position that has this key, if every column of it has a top.
pub(super) fn position(key: u64) -> Option<Position> {
    let mut position = Position::new(Geometry::STANDARD);
    for shift in (0..49).step_by(7) {
        position.occupied |= ((1 << (key >> shift & 127).checked_ilog2()?) - 1) << shift;
    }
    position.mine = u128::from(key) & position.occupied;
    Some(position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BookBuilder, Limits, Solver};

    #[test]
    fn the_built_in_book_is_well_formed_and_small() {
        let file = include_bytes!("../../data/book.bin");
        assert!(file.len() <= 2_000_000);
        assert_eq!(BookBuilder::resume(Solver::new(), file).unwrap().to_bytes(), file);
    }

    #[test]
    fn a_sample_of_the_book_is_confirmed_without_it() {
        let book = crate::book::standard().unwrap();
        let mut solver = Solver::new().with_book(false);
        let sample: Vec<_> =
            book.0.iter().step_by(book.0.len() / 60).map(|&bytes| Entry::read(bytes)).collect();
        let mut confirmed = 0;
        for entry in sample {
            let (position, record) = (position(entry.key()).unwrap(), entry.record());
            assert_eq!(key(&position), entry.key());
            // The clamped score of a wrong entry would fall just outside its bounds.
            let (lower, upper) = (record.lower(), record.upper());
            let (low, high) = if upper == MAX_SCORE {
                (lower - 1, lower)
            } else if lower == -MAX_SCORE {
                (upper, upper + 1)
            } else {
                (lower - 1, upper + 1)
            };
            if let Ok(score) = solver.solve_between(&position, low, high, &Limits::NONE.nodes(1_000_000)) {
                assert!(
                    (lower..=upper).contains(&score),
                    "{position:?} scores {score}, not {lower} to {upper}"
                );
                confirmed += 1;
            }
        }
        assert!(confirmed >= 30, "only {confirmed} entries were solved");
    }
}
