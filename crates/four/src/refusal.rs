//! Why a move or a written position is refused.

use parlour_core::text::{counted, excerpt};
use thiserror::Error;

use crate::column::{Column, Slot};

/// Why a move is refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The text names no column of this board.
    #[error("there is no column '{}'; choose one from 1 to {width}", excerpt(text))]
    #[non_exhaustive]
    NoSuchColumn {
        /// The text as given.
        text: String,
        /// The number of columns.
        width: usize,
    },
    /// Digits were run together on a board where that is ambiguous.
    #[error("there is no column {}; on a board wider than 9, put commas between the moves", excerpt(.0))]
    RunTogether(String),
    /// The column has no room.
    #[error("column {0} is full")]
    Full(Column),
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// A slot was named at which a token would not come to rest.
    #[error("a token cannot rest at {} now; it would land at {landing}", excerpt(text))]
    #[non_exhaustive]
    WrongRow {
        /// The slot as given.
        text: String,
        /// Where the token would land.
        landing: Slot,
    },
    /// Among columns that count from 0, a number names none.
    #[error("there is no column '{}'; counting from 0, choose one from 0 to {last}", excerpt(text))]
    #[non_exhaustive]
    NoSuchIndex {
        /// The number as given.
        text: String,
        /// The number of the last column.
        last: usize,
    },
    /// A link holds no position.
    #[error("the link has no pos= with the columns played")]
    Link,
    /// A grid or a FEN shows no position of a game.
    #[error(transparent)]
    Board(#[from] BoardFault),
}

/// Why a grid or a FEN shows no position of a game. X is the first player, and O the second.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum BoardFault {
    /// A character is neither a token nor an empty slot.
    #[error("'{}' is not a token or an empty slot; write them as X, O and . or as 1, 2 and 0", excerpt(&.0.to_string()))]
    Symbol(char),
    /// Two characters stand for the same thing, so one of them must mean something else.
    #[error("the board has both '{0}' and '{1}'; write it with X, O and . or with 1, 2 and 0")]
    MixedSymbols(char, char),
    /// There are too many rows, or too few.
    #[error(
        "the board has {}, and this game has {height}; the option height sets that",
        counted(found, "row")
    )]
    #[non_exhaustive]
    Rows {
        /// The rows that were written.
        found: usize,
        /// The rows of the game's board.
        height: usize,
    },
    /// A row is too long or too short.
    #[error(
        "row {row} from the top has {}, and this game has {width} columns; the option width sets that",
        counted(found, "slot")
    )]
    #[non_exhaustive]
    RowLength {
        /// The row, counted from 1 at the top.
        row: usize,
        /// Its slots.
        found: usize,
        /// The columns of the game's board.
        width: usize,
    },
    /// A token has an empty slot under it.
    #[error("the token at {0} is floating over an empty slot; write the top row first")]
    Floating(Slot),
    /// The players cannot have taken turns.
    #[error(
        "wrong counts: X has {} and O has {second}, but X (or 1) moves first, so it has as many as O or one more",
        counted(first, "token")
    )]
    #[non_exhaustive]
    Counts {
        /// The first player's tokens.
        first: usize,
        /// The second player's tokens.
        second: usize,
    },
    /// The side to move that is written is not the one that the counts give.
    #[error("by the counts of tokens it is not the turn of '{0}'; X (or R) moves first")]
    Turn(char),
    /// Something follows a FEN that is no part of it.
    #[error("'{}' is no part of a FEN; put the word 'moves' before any further moves", excerpt(.0))]
    AfterFen(String),
    /// Somebody has already won.
    #[error("the game is already over: there is a line at {}", .0.iter().take(8).map(Slot::to_string).collect::<Vec<_>>().join(" "))]
    Line(Vec<Slot>),
    /// The tokens cannot have been dropped in turns.
    #[error("no order of moves leads to this board, as the players must take turns")]
    Unreachable,
    /// The search for an order of moves gave up.
    #[error("no order of moves that leads to this board was found in a million steps; give its moves")]
    TooTangled,
    /// A JSON object is damaged, or holds no board.
    #[error("this is not a JSON object with a \"board\"")]
    Object,
    /// Moves have been played already.
    #[error("a whole board can only start a game")]
    NotAtStart,
}
