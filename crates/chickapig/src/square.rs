//! Squares and directions.

use std::fmt;

use parlour_core::Seat;
use serde::{Serialize, Serializer};

/// A way to move, as the board is drawn: up is towards rank 14, right is towards file n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards rank 14.
    Up,
    /// Towards rank 1.
    Down,
    /// Towards file a.
    Left,
    /// Towards file n.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "down", "left", "right"][*self as usize])
    }
}

/// A square, `a1` to `n14`. It displays, parses and serialises as that name.
// A cell of a 16 × 16 grid whose rim is the fence: the row is the high four bits and the column the low four.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string", rename = "ChickapigSquare"))]
pub struct Square(u8);

impl Square {
    /// How many files there are, and how many ranks.
    pub const SIDE: usize = 14;

    /// The square on a file and a rank, both counted from 0: `a1` is (0, 0).
    pub const fn new(file: usize, rank: usize) -> Option<Self> {
        if file < Self::SIDE && rank < Self::SIDE { Some(Self::at(file + 1, rank + 1)) } else { None }
    }

    /// Every square, from `a1` along each rank to `n14`.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=Self::SIDE).flat_map(|row| (1..=Self::SIDE).map(move |column| Self::at(column, row)))
    }

    /// The two squares on which `seat` scores.
    pub const fn goals(seat: Seat) -> [Self; 2] {
        let row = if seat.index() == 0 { Self::SIDE } else { 1 };
        [Self::at(7, row), Self::at(8, row)]
    }

    /// The file, from 0 for a.
    pub const fn file(self) -> usize {
        self.column() - 1
    }

    /// The rank, from 0 for rank 1.
    pub const fn rank(self) -> usize {
        self.row() - 1
    }

    /// The next square in `direction`, unless the fence is there.
    pub const fn step(self, direction: Direction) -> Option<Self> {
        let next = self.ahead(direction, 1);
        Self::new(next.column().wrapping_sub(1), next.row().wrapping_sub(1))
    }

    /// The direction in which `other` lies, if it is another square of the same rank or file.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        match (self.column() == other.column(), self.row() == other.row()) {
            (true, false) => Some(if other > self { Direction::Up } else { Direction::Down }),
            (false, true) => Some(if other > self { Direction::Right } else { Direction::Left }),
            _ => None,
        }
    }

    /// Whether `seat` scores here.
    pub const fn is_goal_of(self, seat: Seat) -> bool {
        self.0.wrapping_sub(Self::goals(seat)[0].0) < 2
    }

    pub(crate) const fn at(column: usize, row: usize) -> Self {
        Self((row << 4 | column) as u8)
    }

    pub(crate) const fn cell(self) -> u8 {
        self.0
    }

    pub(crate) const fn column(self) -> usize {
        self.0 as usize & 15
    }

    pub(crate) const fn row(self) -> usize {
        self.0 as usize >> 4
    }

    /// The cell `distance` away, which the caller knows is not beyond the fence.
    pub(crate) const fn ahead(self, direction: Direction, distance: u8) -> Self {
        const STRIDES: u32 = u32::from_le_bytes([16, 16_u8.wrapping_neg(), 1_u8.wrapping_neg(), 1]);
        let stride = (STRIDES >> (8 * direction as u32)) as u8;
        Self(self.0.wrapping_add(stride.wrapping_mul(distance)))
    }

    /// This square as `seat` sees it, with its own fence at the bottom.
    pub(crate) const fn seen_by(self, seat: Seat) -> Self {
        if seat.index() == 0 { self } else { Self(self.0 ^ 0xf0) }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, row) = (b'a' + self.file() as u8, self.row() as u8);
        let name: &[u8] = if row < 10 { &[file, b'0' + row] } else { &[file, b'1', b'0' + row - 10] };
        f.pad(str::from_utf8(name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
