//! Why the coach has no answer.

use parlour_catalog::UnknownName;
use parlour_core::{PlayError, ScriptError};
use thiserror::Error;

use crate::grade::Grade;

/// Why the coach has no answer, in words for the player.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum CoachError {
    /// The game has ended, so there is nothing to play.
    #[error("the game is over")]
    Over,
    /// The view is not of the seat that acts.
    #[error("a hint is for the player whose turn it is")]
    NotToMove,
    /// The game is running, and the answer would give away what a seat may not know.
    #[error("that would show hidden tiles, so it must wait until the game is over")]
    Secret,
    /// The game has no coach, or no analysis board.
    #[error("the coach cannot do that for this game")]
    Unsupported,
    /// The caller raised its stop flag.
    #[error("the review was stopped")]
    Stopped,
    /// The game has more turns than this.
    #[error("a review covers at most {0} turns")]
    TooLong(usize),
    /// No player decides after this many actions.
    #[error("no player is to move after {0} actions of this game")]
    NoSuchPosition(usize),
    /// No grade has this name.
    #[error("there is no grade called '{0}'; choose from easy, medium, hard")]
    NoSuchGrade(String),
    /// The text is not a puzzle's id.
    #[error("'{0}' does not name a puzzle; an id looks like four-easy-3")]
    BadPuzzleId(String),
    /// The number is past the last puzzle of its grade.
    #[error("there is no {grade} puzzle {number}; they run from 1 to {count}")]
    #[non_exhaustive]
    NoSuchPuzzle {
        /// The grade asked for.
        grade: Grade,
        /// The number asked for.
        number: usize,
        /// How many there are.
        count: usize,
    },
    /// An attempt went on after its verdict.
    #[error("this attempt had already ended")]
    AttemptOver,
    /// The catalog has no such game.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The record or the pasted moves make no game.
    #[error(transparent)]
    Script(#[from] ScriptError),
    /// The referee refused an action.
    #[error(transparent)]
    Play(#[from] PlayError),
}
