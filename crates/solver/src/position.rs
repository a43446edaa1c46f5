//! A position, built up move by move.

use crate::geometry::Geometry;
use crate::shape::Layout;

/// The tokens on a board. Columns count from 0, at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    geometry: Geometry,
    /// The tokens of the player to move.
    pub(crate) mine: u128,
    pub(crate) occupied: u128,
}

/// Why a token cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The column is off the board.
    #[error("the board has no such column")]
    NoSuchColumn,
    /// The column has no room.
    #[error("the column is full")]
    ColumnFull,
    /// Somebody has already won.
    #[error("the game is over")]
    GameOver,
}

impl Position {
    /// The empty board.
    pub const fn new(geometry: Geometry) -> Self {
        Self { geometry, mine: 0, occupied: 0 }
    }

    /// The position after tokens are dropped into `columns`, in order.
    pub fn from_columns(
        geometry: Geometry,
        columns: impl IntoIterator<Item = usize>,
    ) -> Result<Self, MoveError> {
        columns.into_iter().try_fold(Self::new(geometry), |position, column| position.play(column))
    }

    /// The position with these tokens. For a column and a row, from 0, `is_movers` says whether the token there is
    /// that of the player to move; each column ends at its first `None`.
    pub fn from_tokens(geometry: Geometry, is_movers: impl Fn(usize, usize) -> Option<bool>) -> Self {
        let mut position = Self::new(geometry);
        let layout = position.layout();
        for column in 0..geometry.width() {
            for is_movers in (0..geometry.height()).map_while(|row| is_movers(column, row)) {
                let cell = layout.playable(layout.board ^ position.occupied) & layout.column(column);
                position.occupied |= cell;
                position.mine |= if is_movers { cell } else { 0 };
            }
        }
        position
    }

    /// The position after the player to move drops a token into `column`.
    pub fn play(&self, column: usize) -> Result<Self, MoveError> {
        if column >= self.geometry.width() {
            return Err(MoveError::NoSuchColumn);
        }
        if self.is_won() {
            return Err(MoveError::GameOver);
        }
        let layout = self.layout();
        match layout.playable(layout.board ^ self.occupied) & layout.column(column) {
            0 => Err(MoveError::ColumnFull),
            cell => Ok(Self { mine: self.mine ^ self.occupied, occupied: self.occupied | cell, ..*self }),
        }
    }

    /// Each column that can be played, with the position that it leads to.
    pub fn children(&self) -> impl Iterator<Item = (usize, Self)> + use<> {
        let parent = *self;
        (0..self.geometry.width()).filter_map(move |column| Some((column, parent.play(column).ok()?)))
    }

    /// The board that this position is on.
    pub const fn geometry(&self) -> Geometry {
        self.geometry
    }

    /// The number of tokens on the board.
    pub const fn ply(&self) -> usize {
        self.occupied.count_ones() as usize
    }

    /// Whether the last token won the game.
    pub fn is_won(&self) -> bool {
        self.layout().lines(self.mine ^ self.occupied) != 0
    }

    /// Whether the game is won or the board is full.
    pub fn is_over(&self) -> bool {
        self.ply() == self.geometry.cells() || self.is_won()
    }

    pub(crate) fn layout(&self) -> Layout<u128> {
        Layout::wide(self.geometry)
    }
}
