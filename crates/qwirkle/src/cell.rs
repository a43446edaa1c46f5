//! Cells, and the directions that lines run in.

use std::fmt;

use serde::{Serialize, Serializer};

/// The step along each axis. A square grid has the first two.
pub(crate) const AXES: [Cell; 3] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(1, -1)];

/// A cell: axial coordinates on hexagons, column and row on squares. It displays as `q,r`; in JSON, `[q, r]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "[number, number]", rename = "QwirkleCell"))]
#[non_exhaustive]
pub struct Cell {
    /// The place along a row.
    pub q: i8,
    /// The row.
    pub r: i8,
}

impl Cell {
    /// Where the first tile goes.
    pub const CENTRE: Self = Self::new(0, 0);

    /// The cell `q,r`.
    pub const fn new(q: i8, r: i8) -> Self {
        Self { q, r }
    }

    /// Every cell of the hexagonal board of this radius (at most 127), row by row.
    pub fn hexagon(radius: u8) -> impl Iterator<Item = Self> + Clone {
        let reach = i8::try_from(radius).unwrap_or(i8::MAX);
        let square = (-reach..=reach).flat_map(move |r| (-reach..=reach).map(move |q| Self::new(q, r)));
        square.filter(move |cell| cell.ring() <= u16::from(radius))
    }

    /// How many steps from the centre it is, on hexagons.
    pub(crate) fn ring(self) -> u16 {
        let (q, r) = (i16::from(self.q), i16::from(self.r));
        q.abs().max(r.abs()).max((q + r).abs()) as u16
    }

    /// The cell `count` times `step` away. No game reaches the wrap: there are too few tiles.
    pub(crate) fn along(self, step: Self, count: i8) -> Self {
        Self::new(self.q.wrapping_add(step.q * count), self.r.wrapping_add(step.r * count))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.q, self.r)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.q, self.r].serialize(serializer)
    }
}
