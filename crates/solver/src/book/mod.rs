//! The opening book: what is known of the 7×6 positions that cost the most to search.

mod builder;

use std::borrow::Cow;

pub use builder::{BookBuilder, BookError, BookProgress};

use crate::geometry::Geometry;
use crate::position::Position;
use crate::record::Record;
use crate::shape::{Shape, Standard};

/// The first eight bytes of a book file. Its entries follow.
const MAGIC: [u8; 8] = *b"Parlour1";
/// Every position in a book has fewer tokens than this.
const PLIES: u32 = 15;
/// No 7×6 score is further from 0.
const MAX_SCORE: i32 = 21;
const SCORES: u64 = 2 * MAX_SCORE as u64 + 1;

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

    pub(crate) fn built_in() -> Self {
        static FILE: &[u8] = include_bytes!("../../data/book.bin");
        Self(Cow::Borrowed(FILE[MAGIC.len()..].as_chunks().0))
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
fn key(position: &Position) -> u64 {
    let layout = Standard.layout();
    let key = (position.occupied as u64 + layout.bottom) | position.mine as u64;
    key.min(layout.mirror(key))
}

/// The position that has this key, if every column of it has a top.
fn position(key: u64) -> Option<Position> {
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
    use crate::{Limits, Solver};

    #[test]
    fn the_built_in_book_is_well_formed_and_small() {
        let file = include_bytes!("../../data/book.bin");
        assert!(file.len() <= 2_000_000);
        assert_eq!(BookBuilder::resume(Solver::new(), file).unwrap().to_bytes(), file);
    }

    #[test]
    fn a_sample_of_the_book_is_confirmed_without_it() {
        let book = Book::built_in();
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
