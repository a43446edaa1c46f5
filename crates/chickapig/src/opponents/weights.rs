//! The evaluation's features, and the file that holds their weights.

use std::sync::LazyLock;

use super::routes::FAR;
use crate::Square;
use crate::board::CHICKAPIGS;

/// A run of features, in rows.
#[derive(Clone, Copy)]
pub(super) struct Table {
    pub(super) start: usize,
    pub(super) end: usize,
    columns: usize,
}

impl Table {
    const NONE: Self = Self { start: 0, end: 0, columns: 0 };

    const fn then(self, rows: usize, columns: usize) -> Self {
        Self { start: self.end, end: self.end + rows * columns, columns }
    }

    pub(super) const fn at(self, row: usize, column: usize) -> usize {
        self.start + row * self.columns + column
    }
}

/// How many chickapigs are left.
pub(super) const LEFT: Table = Table::NONE.then(1, CHICKAPIGS);
/// The cost of the nearest chickapig, of the second nearest, and of each of the others.
pub(super) const COST: Table = LEFT.then(3, FAR);
/// Each chickapig, by its rank from home and its file from the side.
pub(super) const CHICKAPIG: Table = COST.then(Square::SIDE, Square::SIDE / 2);
/// Likewise, each of the two haybales nearest home.
pub(super) const GUARD: Table = CHICKAPIG.then(Square::SIDE, Square::SIDE / 2);
/// Likewise, each of the other two.
pub(super) const SCOUT: Table = GUARD.then(Square::SIDE, Square::SIDE / 2);
/// The seat's pieces on files f to i of the two ranks before its own gate.
pub(super) const DEFENCE: Table = SCOUT.then(16, 16);
/// Likewise, before the gate that it must get through.
pub(super) const SIEGE: Table = DEFENCE.then(16, 16);

/// How many features one role has. The seat that has just moved comes first, then the seat about to roll.
pub(super) const PER_ROLE: usize = SIEGE.end;
pub(super) const UNITS: usize = 32;

/// What each feature adds to each unit, in thousandths of the log-odds of winning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub(super) Box<[[i16; UNITS]; 2 * PER_ROLE]>);

pub(super) static TUNED: LazyLock<Weights> =
    LazyLock::new(|| Weights::read(include_bytes!("weights.bin")).expect("weights.bin fits the tables"));

impl Weights {
    /// Reads little-endian 16-bit numbers, feature by feature. `None` unless they just fill the tables.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (rows, []) = bytes.as_chunks::<{ 2 * UNITS }>() else { return None };
        let weights =
            |row: &[u8; 2 * UNITS]| std::array::from_fn(|i| i16::from_le_bytes([row[2 * i], row[2 * i + 1]]));
        rows.iter().map(weights).collect::<Box<[_]>>().try_into().ok().map(Self)
    }
}
