//! Why the referee says no.

use parlour_core::text::excerpt;
use thiserror::Error;

use crate::{Direction, Kind, Piece, Square};

/// Why a text or an action is refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The text is not notation.
    #[error("'{}' is not a move; write where a piece stands and where it stops, like f1-h1", excerpt(.0))]
    Unreadable(String),
    /// The text names no square.
    #[error("there is no square '{}'; the fence runs round a1 to n14", excerpt(.0))]
    NoSuchSquare(String),
    /// The move ends just outside the board.
    #[error("the fence is in the way")]
    Fence,
    /// The die has no such face.
    #[error("the die shows a number from 1 to 6")]
    NoSuchRoll,
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// A turn begins with a roll.
    #[error("the die must be rolled first")]
    RollFirst,
    /// The turn has had its roll, and has this many moves left.
    #[error("the die has been rolled; make {} first", if *.0 == 1 { "your last move".into() } else { format!("your {} moves", .0) })]
    AlreadyRolled(u8),
    /// There is a legal move.
    #[error("you can still move, so you may not pass")]
    MustMove,
    /// The square is empty.
    #[error("there is no piece on {0}")]
    Empty(Square),
    /// The piece is the other player's.
    #[error("that is {}'s {}", Piece::new(.0.owner, Kind::Chickapig).symbol(), .0.kind)]
    NotYours(Piece),
    /// The piece has no legal move in any direction.
    #[error("the {0} on {1} cannot move in any direction")]
    Stuck(Kind, Square),
    /// The move ends where it begins.
    #[error("a move must take the piece to another square")]
    Standstill,
    /// The move is not along a rank or a file.
    #[error("a {0} moves in a straight line: up, down, left or right")]
    NotStraight(Kind),
    /// The next square holds a piece, or the fence is there.
    #[error("the {kind} on {from} cannot move {direction}: {} is in the way", obstacle(*.by))]
    #[non_exhaustive]
    Blocked {
        /// What would move.
        kind: Kind,
        /// Where it stands.
        from: Square,
        /// Where it would go.
        direction: Direction,
        /// The piece in the way and its square; `None` for the fence.
        by: Option<(Kind, Square)>,
    },
    /// The chickapig would stop on this other square.
    #[error("a chickapig slides until it is stopped, here on {0}")]
    StopsElsewhere(Square),
    /// The haybale would stop on this nearer square.
    #[error("a haybale moves only one square, here to {0}")]
    TooFar(Square),
    /// The opposing chickapig on this square would have no path to its goal.
    #[error("that would shut the chickapig on {0} off from its goal; you must leave it a path")]
    Seals(Square),
}

fn obstacle(piece: Option<(Kind, Square)>) -> String {
    piece.map_or_else(|| "the fence".to_owned(), |(kind, square)| format!("the {kind} on {square}"))
}
