//! Columns, and the slots in them.

use std::fmt;

use serde::Serialize;

use crate::options::MAX_SIDE;

/// A column of the board. It displays as its number, from 1 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(pub(crate) u8);

impl Column {
    /// The column at `index`, counted from 0, if any board is that wide.
    pub fn from_index(index: usize) -> Option<Self> {
        (index < MAX_SIDE).then_some(Self(index as u8))
    }

    /// The column's place, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column's number, counted from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The column's letter, from `a`.
    pub const fn letter(self) -> char {
        (b'a' + self.0) as char
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// One place for a token. In JSON: `{"column": 4, "row": 1}`, both counted from 1, rows from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "ts",
    derive(ts_rs::TS),
    ts(type = "{ column: number, row: number }", rename = "FourSlot")
)]
pub struct Slot {
    /// Its column.
    pub column: Column,
    /// Its row, counted from 0 at the bottom.
    pub row: usize,
}

impl Serialize for Slot {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("column", self.column.number()), ("row", self.row + 1)])
    }
}

/// A slot displays as its column's letter and its row's number, as in `d1`.
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column.letter(), self.row + 1)
    }
}
