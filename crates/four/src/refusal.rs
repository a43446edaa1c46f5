//! Why a move is refused.

use parlour_core::text::excerpt;
use thiserror::Error;

use crate::Column;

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
}
