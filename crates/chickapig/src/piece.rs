//! The pieces.

use std::fmt;

use parlour_core::Seat;

/// The two kinds of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Slides until it is stopped, and scores.
    Chickapig,
    /// Steps one square.
    Haybale,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Chickapig => "chickapig",
            Self::Haybale => "haybale",
        })
    }
}

/// A piece and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Who moves it.
    pub owner: Seat,
    /// How it moves.
    pub kind: Kind,
}

impl Piece {
    /// `owner`'s piece of this kind.
    pub const fn new(owner: Seat, kind: Kind) -> Self {
        Self { owner, kind }
    }

    /// `O` and `@` for seat 1's chickapigs and haybales, `X` and `#` for seat 2's.
    pub const fn symbol(self) -> char {
        match (self.owner.index(), self.kind) {
            (0, Kind::Chickapig) => 'O',
            (0, Kind::Haybale) => '@',
            (_, Kind::Chickapig) => 'X',
            (_, Kind::Haybale) => '#',
        }
    }
}
