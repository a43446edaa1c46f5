//! The size of a board and the length of a winning line.

use std::fmt;

/// The most columns that a board can have.
pub(crate) const MAX_WIDTH: usize = 16;

/// A board that the solver can hold: `width × (height + 1)` is at most 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    width: u8,
    height: u8,
    connect: u8,
}

/// Why the solver cannot hold a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// A side is shorter than 3 or longer than 16.
    #[error("each side of the board must be 3 to 16 slots long, not {0}")]
    Side(usize),
    /// The winning line is shorter than 3, longer than 8, or longer than both sides.
    #[error("a winning line must be 3 to 8 tokens long and fit on the board, and {0} is not")]
    Connect(usize),
    /// The board needs more than 128 bits.
    #[error("a {0}×{1} board is too large to solve: width × (height + 1) must be at most 128")]
    TooLarge(usize, usize),
}

impl Geometry {
    /// Seven columns, six rows, four in a row.
    pub const STANDARD: Self = Self { width: 7, height: 6, connect: 4 };

    /// A board of `width` columns and `height` rows, won by `connect` tokens in a line.
    pub fn new(width: usize, height: usize, connect: usize) -> Result<Self, GeometryError> {
        if let Some(side) = [width, height].into_iter().find(|side| !(3..=MAX_WIDTH).contains(side)) {
            return Err(GeometryError::Side(side));
        }
        if !(3..=width.max(height).min(8)).contains(&connect) {
            return Err(GeometryError::Connect(connect));
        }
        if width * (height + 1) > 128 {
            return Err(GeometryError::TooLarge(width, height));
        }
        Ok(Self { width: width as u8, height: height as u8, connect: connect as u8 })
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The length of a winning line.
    pub const fn connect(self) -> usize {
        self.connect as usize
    }

    /// The number of slots.
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The bits that a bitboard needs: each column has a spare one on top.
    pub(crate) const fn bits(self) -> u32 {
        self.width as u32 * (self.height as u32 + 1)
    }

    /// The same size, won by four in a row.
    pub(crate) const fn with_four(self) -> Self {
        Self { connect: 4, ..self }
    }

    /// The score for playing a winning token when `ply` tokens are on the board; 0 if there is no room.
    pub(crate) const fn win_at(self, ply: u32) -> i32 {
        (self.cells() as u32 + 1).saturating_sub(ply) as i32 / 2
    }
}

impl Default for Geometry {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}
