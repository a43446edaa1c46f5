//! Power-ups, and where they lie.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Cell;

/// What a special cell does when a tile lands on it. It displays in capitals; in JSON it is in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirklePowerUp"))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PowerUp {
    /// Takes back the turn before.
    Undo,
    /// Doubles the turn's points.
    Double,
    /// Allows one tile on any empty cell.
    Wild,
}

impl PowerUp {
    /// All three, in the order that their cells are chosen.
    pub const ALL: &[Self] = &[Self::Undo, Self::Double, Self::Wild];

    /// Its name in notation.
    pub const fn name(self) -> &'static str {
        ["undo", "double", "wild"][self as usize]
    }
}

impl fmt::Display for PowerUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().to_uppercase())
    }
}

/// A cell with a power-up that has not fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirklePowerUpCell"))]
#[non_exhaustive]
pub struct PowerUpCell {
    /// Where it is.
    pub cell: Cell,
    /// What it does.
    pub kind: PowerUp,
}

/// The kinds of power-up that one turn has fired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Powers(u8);

impl Powers {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn with(self, kind: Option<PowerUp>) -> Self {
        Self(self.0 | kind.map_or(0, |kind| 1 << kind as u8))
    }

    pub(crate) fn has(self, kind: PowerUp) -> bool {
        self.0 & 1 << kind as u8 != 0
    }

    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// What the turn's points are multiplied by.
    pub(crate) fn multiplier(self) -> i32 {
        1 + i32::from(self.has(PowerUp::Double))
    }
}

/// The live power-ups: two bits for each cell of a 32 by 32 square around the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PowerUpMap([u64; 32]);

impl PowerUpMap {
    const MIDDLE: i8 = 16;

    fn row_and_shift(cell: Cell) -> (usize, usize) {
        let wrap = |coordinate: i8| coordinate.wrapping_add(Self::MIDDLE) as usize % 32;
        (wrap(cell.r), 2 * wrap(cell.q))
    }

    /// The power-up on `cell`, which must be on the board.
    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> Option<PowerUp> {
        let (row, shift) = Self::row_and_shift(cell);
        [None, Some(PowerUp::Undo), Some(PowerUp::Double), Some(PowerUp::Wild)]
            [(self.0[row] >> shift & 3) as usize]
    }

    pub(crate) fn insert(&mut self, cell: Cell, kind: PowerUp) {
        let (row, shift) = Self::row_and_shift(cell);
        self.0[row] |= (kind as u64 + 1) << shift;
    }

    pub(crate) fn take(&mut self, cell: Cell) -> Option<PowerUp> {
        let (kind, (row, shift)) = (self.at(cell), Self::row_and_shift(cell));
        self.0[row] &= !(3 << shift);
        kind
    }

    /// Every live power-up, row by row.
    pub(crate) fn iter(&self) -> impl Iterator<Item = PowerUpCell> {
        self.0.iter().zip(-Self::MIDDLE..).flat_map(move |(&row, r)| {
            let mut rest = row;
            std::iter::from_fn(move || {
                let column = (rest != 0).then(|| rest.trailing_zeros() / 2)?;
                rest &= !(3 << (2 * column));
                let cell = Cell::new(column as i8 - Self::MIDDLE, r);
                Some(PowerUpCell { cell, kind: self.at(cell)? })
            })
        })
    }
}
