//! Lines of tiles: what fits them, and what they score.

use std::ops::BitOr;

use serde::{Serialize, Serializer};

use crate::cell::AXES;
use crate::tiles::{HAND, Kinds};
use crate::{Cell, Tile};

/// What a Qwirkle scores beyond its length.
const QWIRKLE_BONUS: i32 = 6;

/// For six bits that stand for colours: how many are set, and the first shape's bit in each of them.
const COUNT_AND_SPREAD: [(u8, u32); 64] = {
    let mut table = [(0, 0); 64];
    let mut bits = 1usize;
    while bits < 64 {
        let (count, spread) = table[bits & (bits - 1)];
        table[bits] = (count + 1, spread | 1 << (6 * bits.trailing_zeros()));
        bits += 1;
    }
    table
};

/// What a matching line of this length scores.
#[inline]
pub(crate) fn matching_points(length: u8) -> i32 {
    i32::from(length) + QWIRKLE_BONUS * i32::from(usize::from(length) == HAND)
}

/// The colours and the shapes that occur among some tiles. With their number, it tells whether they match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(u16);

impl Marks {
    pub(crate) fn of(tile: Tile) -> Self {
        const OF_TILE: [u16; 64] = {
            let mut table = [0; 64];
            let mut index = 0;
            while index < Tile::KINDS {
                table[index] = 1 << (index / 6) | 0x100 << (index % 6);
                index += 1;
            }
            table
        };
        Self(OF_TILE[tile.index() % 64])
    }

    /// The kinds that make a matching line with `length` tiles, one or more, that have these marks.
    #[inline]
    pub(crate) fn fits(self, length: u8) -> Kinds {
        let (colours, shapes) = (usize::from(self.0 & 63), usize::from(self.0 >> 8 & 63));
        let counts = (COUNT_AND_SPREAD[colours].0, COUNT_AND_SPREAD[shapes].0);
        let product = |colours: usize, shapes: usize| u64::from(COUNT_AND_SPREAD[colours].1) * shapes as u64;
        let same_colour = u64::from(counts == (1, length)) * product(colours, shapes ^ 63);
        let same_shape = u64::from(counts == (length, 1)) * product(colours ^ 63, shapes);
        Kinds(same_colour | same_shape)
    }

    fn is_qwirkle(self, length: u8) -> bool {
        let [colours, shapes] = self.0.to_le_bytes();
        usize::from(length) == HAND
            && (colours == 63 && shapes.is_power_of_two() || shapes == 63 && colours.is_power_of_two())
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The tiles that touch an empty cell along one axis: two unbroken rows, which a tile there would join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) marks: Marks,
    pub(crate) behind: u8,
    pub(crate) ahead: u8,
}

impl Run {
    pub(crate) fn len(self) -> u8 {
        self.behind + self.ahead
    }

    /// What the line scores when a tile that fits joins it; nothing if there is no line.
    #[inline]
    pub(crate) fn points_if_matched(self) -> i32 {
        i32::from(self.len() > 0) * matching_points(self.len() + 1)
    }

    /// The line that `tile` makes on `cell`, where this run lies along `step`.
    pub(crate) fn line(self, tile: Tile, cell: Cell, step: Cell) -> Line {
        let length = self.len() + 1;
        let qwirkle = (self.marks | Marks::of(tile)).is_qwirkle(length);
        Line { first: cell.along(step, -(self.behind as i8)), step, length, qwirkle }
    }
}

/// An unbroken row of tiles. In JSON: its `cells`, whether it is a `qwirkle`, and its `points`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(as = "LineJson", rename = "QwirkleLine"))]
pub struct Line {
    first: Cell,
    step: Cell,
    length: u8,
    qwirkle: bool,
}

impl Line {
    /// The line over `cells`, if they are an unbroken row.
    pub(crate) fn over(cells: &[Cell], qwirkle: bool) -> Option<Self> {
        let (first, length) = (*cells.first()?, i8::try_from(cells.len()).ok()? as u8);
        let mut lines = AXES.into_iter().map(|step| Self { first, step, length, qwirkle });
        lines.find(|line| line.cells().eq(cells.iter().copied()))
    }

    /// Its cells, from one end to the other.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        (0..self.length as i8).map(move |count| self.first.along(self.step, count))
    }

    /// Whether it is a matching line of six.
    pub fn is_qwirkle(self) -> bool {
        self.qwirkle
    }

    /// What it scores when lines score, before any DOUBLE.
    pub fn points(self) -> i32 {
        i32::from(self.length) + QWIRKLE_BONUS * i32::from(self.qwirkle)
    }

    pub(crate) fn is_lone_tile(self) -> bool {
        self.length == 1
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        let count = if self.step.q == 0 {
            cell.r.wrapping_sub(self.first.r)
        } else {
            cell.q.wrapping_sub(self.first.q)
        };
        (0..self.length as i8).contains(&count) && self.first.along(self.step, count) == cell
    }

    /// Whether `earlier` has grown into this line.
    pub(crate) fn absorbs(self, earlier: Self) -> bool {
        (earlier.step == self.step || earlier.is_lone_tile()) && self.contains(earlier.first)
    }

    /// The empty cells just before and just after it.
    pub(crate) fn ends(self) -> [Cell; 2] {
        [self.first.along(self.step, -1), self.first.along(self.step, self.length as i8)]
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct LineJson {
    cells: Vec<Cell>,
    qwirkle: bool,
    points: i32,
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        LineJson { cells: self.cells().collect(), qwirkle: self.qwirkle, points: self.points() }
            .serialize(serializer)
    }
}
