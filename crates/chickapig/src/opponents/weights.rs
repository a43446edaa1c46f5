//! The evaluation's tables, and the text file that holds their numbers.

use std::sync::LazyLock;

use super::routes::FAR;
use crate::Square;
use crate::board::CHICKAPIGS;

/// A run of weights, in rows.
#[derive(Clone, Copy)]
pub(super) struct Table {
    #[cfg_attr(not(feature = "tuning"), expect(dead_code, reason = "only the tuner writes the file"))]
    pub(super) about: &'static str,
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) columns: usize,
}

impl Table {
    const NONE: Self = Self { about: "", start: 0, end: 0, columns: 0 };

    const fn then(self, rows: usize, columns: usize, about: &'static str) -> Self {
        Self { about, start: self.end, end: self.end + rows * columns, columns }
    }

    pub(super) const fn at(self, row: usize, column: usize) -> usize {
        self.start + row * self.columns + column
    }
}

const RANKS: usize = Square::SIDE;
const FILES: usize = Square::SIDE / 2;

pub(super) const RACE: Table =
    Table::NONE.then(CHICKAPIGS, CHICKAPIGS, "by chickapigs left, own and opposing");
pub(super) const FIRST: Table =
    RACE.then(CHICKAPIGS, FAR, "the nearest chickapig, by chickapigs left and cost");
pub(super) const SECOND: Table = FIRST.then(CHICKAPIGS, FAR, "the second nearest");
pub(super) const OTHERS: Table = SECOND.then(CHICKAPIGS, FAR, "each of the others");
pub(super) const CHICKAPIG: Table =
    OTHERS.then(RANKS, FILES, "a chickapig, by rank from home and file from the side");
pub(super) const GUARD: Table = CHICKAPIG.then(RANKS, FILES, "each of the two haybales nearest home");
pub(super) const SCOUT: Table = GUARD.then(RANKS, FILES, "each of the other two haybales");
pub(super) const GATE: Table =
    SCOUT.then(16, 16, "own pieces on files f to i of the second rank and of the home rank");

/// How many weights one role has. The seat that has just moved comes first, then the seat about to roll.
pub(super) const PER_ROLE: usize = GATE.end;

/// A number for each feature, in thousandths of the log-odds of winning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub(super) Box<[i16; 2 * PER_ROLE]>);

pub(super) static TUNED: LazyLock<Weights> =
    LazyLock::new(|| Weights::read(include_str!("weights.txt")).expect("weights.txt fits the tables"));

impl Weights {
    /// Reads whole numbers, skipping lines that start with `#`. `None` unless they just fill the tables.
    pub fn read(text: &str) -> Option<Self> {
        let words = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let numbers: Box<[i16]> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        numbers.try_into().ok().map(Self)
    }
}
