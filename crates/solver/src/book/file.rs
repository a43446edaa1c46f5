//! The format of a book: a mark, the number of scores, the scores in the order of their slots, and then the
//! entries. The first release's books have another mark, and entries alone.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::slots::{self, slot};
use crate::geometry::Geometry;
use crate::position::Position;
use crate::record::Record;
use crate::shape::{Shape, Standard};

const MARK: [u8; 8] = *b"Parlour2";
const FIRST_MARK: [u8; 8] = *b"Parlour1";
const MAX_BYTES: usize = 2_000_000;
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
struct PackedBounds(u64);

impl PackedBounds {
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

/// Searched where it lies, so a book takes no time to load.
#[derive(Clone)]
pub(crate) struct Book {
    /// A byte for each slot: 0, or else the exact score's place among all scores, from 1.
    scores: Cow<'static, [u8]>,
    /// In the order of their keys.
    entries: Cow<'static, [[u8; 8]]>,
}

/// The scores and the entries of a file.
fn parts(file: &[u8]) -> Result<(&[u8], &[[u8; 8]]), BookError> {
    let (scores, entries) = match file.split_first_chunk() {
        Some((&FIRST_MARK, entries)) => (&[][..], entries),
        Some((&MARK, rest)) => rest
            .split_first_chunk()
            .and_then(|(&count, rest)| rest.split_at_checked(u32::from_be_bytes(count) as usize))
            .ok_or(BookError::Damaged)?,
        _ => return Err(BookError::NotABook),
    };
    let (entries, []) = entries.as_chunks() else { return Err(BookError::Damaged) };
    Ok((scores, entries))
}

impl Book {
    pub(crate) const EMPTY: &Self = &Self { scores: Cow::Borrowed(&[]), entries: Cow::Borrowed(&[]) };

    /// A file that a test has found to be whole.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn trusted(file: &'static [u8]) -> Self {
        let (scores, entries) = parts(file).unwrap_or_default();
        Self { scores: scores.into(), entries: entries.into() }
    }

    pub(super) fn read(file: &[u8]) -> Result<Self, BookError> {
        let (scores, entries) = parts(file)?;
        let book = Self { scores: scores.to_vec().into(), entries: entries.to_vec().into() };
        let is_possible = |(key, record): (u64, Record)| {
            position(key).is_some() && record.lower() <= record.upper() && record.upper() <= MAX_SCORE
        };
        let is_whole = scores.len() <= slots::count()
            && scores.iter().all(|&score| u64::from(score) <= SCORES)
            && book.entries().is_sorted_by(|a, b| a.0 < b.0)
            && book.entries().all(is_possible);
        is_whole.then_some(book).ok_or(BookError::Damaged)
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let count = (self.scores.len() as u32).to_be_bytes();
        [&MARK[..], &count, &self.scores, self.entries.as_flattened()].concat()
    }

    /// Adds an exact score, if the position has a slot.
    pub(super) fn add_score(&mut self, key: u64, score: i32) {
        let Some(slot) = slot(key) else { return };
        let scores = self.scores.to_mut();
        scores.resize(scores.len().max(slot + 1), 0);
        scores[slot] = (score + MAX_SCORE + 1) as u8;
    }

    /// Adds `records` to what the book knows. If they do not all fit, those that took the least work go.
    pub(super) fn add_records(&mut self, records: Vec<(u64, Record)>) {
        let mut merged = BTreeMap::new();
        for (key, record) in self.entries().chain(records) {
            merged.entry(key).and_modify(|known| *known = record.merge(*known)).or_insert(record);
        }
        for (&key, record) in merged.iter().filter(|(_, record)| record.lower() == record.upper()) {
            self.add_score(key, record.lower());
        }
        let mut kept: Vec<_> = merged.into_iter().filter(|&(key, _)| self.score(key).is_none()).collect();
        kept.sort_by_cached_key(|&(key, record)| (Reverse(record.work()), position(key).map(|at| at.ply())));
        kept.truncate(
            (MAX_BYTES - MARK.len() - size_of::<u32>() - self.scores.len()) / size_of::<PackedBounds>(),
        );
        kept.sort_unstable_by_key(|&(key, _)| key);
        self.entries =
            kept.into_iter().map(|(key, record)| PackedBounds::new(key, record).0.to_be_bytes()).collect();
    }

    fn entries(&self) -> impl Iterator<Item = (u64, Record)> {
        self.entries.iter().map(|&bytes| PackedBounds::read(bytes)).map(|entry| (entry.key(), entry.record()))
    }

    fn score(&self, key: u64) -> Option<i32> {
        Some(i32::from(self.scores.get(slot(key)?)?.checked_sub(1)?) - MAX_SCORE)
    }

    /// Whether a book can be of any use in the search of `position`.
    pub(crate) fn may_help(position: &Position) -> bool {
        position.geometry() == Geometry::STANDARD && position.ply() < PLIES as usize
    }

    /// Whether positions with `ply` tokens are worth looking up.
    #[inline(always)]
    pub(crate) fn covers(&self, ply: u32) -> bool {
        ply < PLIES && !(self.scores.is_empty() && self.entries.is_empty())
    }

    pub(crate) fn look_up(&self, position: &Position) -> Record {
        let ply = position.ply() as u32;
        if self.covers(ply) { self.get(key(position), ply) } else { Record::NOTHING }
    }

    pub(crate) fn get(&self, key: u64, ply: u32) -> Record {
        if ply < slots::PLIES
            && let Some(score) = self.score(key)
        {
            return Record::between(score, score);
        }
        let found = self.entries.binary_search_by_key(&key, |&bytes| PackedBounds::read(bytes).key());
        found.map_or(Record::NOTHING, |at| PackedBounds::read(self.entries[at]).record())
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
    fn a_book_of_the_first_release_keeps_all_that_it_knew() {
        let after = |columns: &[usize]| Position::from_columns(Geometry::STANDARD, columns.to_vec()).unwrap();
        let mut known = [
            (after(&[3]), Record::between(-1, -1)),
            (after(&[0, 1, 2]), Record::between(-4, 3)),
            (after(&[3, 3, 3, 3, 3, 2, 2, 2, 2, 4, 4, 4]), Record::between(2, 2)),
        ];
        known.sort_by_key(|(position, _)| key(position));
        let entries =
            known.iter().map(|(position, record)| PackedBounds::new(key(position), *record).0.to_be_bytes());
        let old: Vec<_> = [FIRST_MARK].into_iter().chain(entries).flatten().collect();
        let new = BookBuilder::resume(Solver::new(), &old).unwrap().to_bytes();
        for book in [&old, &new].map(|file| Book::read(file).unwrap()) {
            for (position, record) in &known {
                assert_eq!(book.look_up(position), *record);
            }
            assert_eq!(book.look_up(&after(&[2])), Record::NOTHING);
        }
        for length in [10, 13, new.len() - 1] {
            assert_eq!(Book::read(&new[..length]).err(), Some(BookError::Damaged));
        }
    }

    #[test]
    fn each_score_is_the_best_of_those_a_move_later() {
        let (book, mut solver) = (crate::book::standard().unwrap(), Solver::new().with_book(false));
        // A game that ends within three moves has no entry, and takes a few nodes.
        let mut score = |position: &Position| {
            book.score(key(position)).or_else(|| solver.solve(position, &Limits::NONE.nodes(100)).ok())
        };
        let mut level = BTreeMap::from([(0, Position::new(Geometry::STANDARD))]);
        for _ in 1..slots::PLIES {
            let mut next = BTreeMap::new();
            for position in level.values().filter(|position| !position.is_over()) {
                let children: Vec<_> = position.children().map(|(_, child)| child).collect();
                let best = children.iter().map(|child| -score(child).expect("the book has it")).max();
                assert_eq!(score(position), best, "{position:?}");
                next.extend(children.into_iter().map(|child| (key(&child), child)));
            }
            level = next;
        }
    }

    #[test]
    fn a_sample_of_the_book_is_confirmed_without_it() {
        let book = crate::book::standard().unwrap();
        let mut solver = Solver::new().with_book(false);
        let sample: Vec<_> = book
            .entries
            .iter()
            .step_by(book.entries.len() / 60)
            .map(|&bytes| PackedBounds::read(bytes))
            .collect();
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
