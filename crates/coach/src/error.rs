//! Why the coach has no answer.

use parlour_core::{PlayError, ScriptError};
use thiserror::Error;

use crate::grade::{Grade, NoSuchGrade};

/// Why the coach has no answer, in words for the player.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum CoachError {
    /// The game has ended, so there is nothing to play.
    #[error("the game is over")]
    Over,
    /// The view is not of the seat that acts.
    #[error("that is for the player whose turn it is")]
    NotToMove,
    /// A roll or a draw comes before the next decision.
    #[error("chance acts next; add the roll or the draws, such as roll:4")]
    ChanceFirst,
    /// The actions leave the turn unfinished. This would finish it.
    #[error("that is only part of a turn; it could go on with '{0}'")]
    PartOfATurn(String),
    /// The turn was over after so many of the actions.
    #[error("that is more than one turn: it ends after action {0}")]
    PastTheTurn(usize),
    /// An analysis was asked for no turn, or for more than these limits.
    #[error("an analysis lists 1 to {top} turns, and takes at most {nodes} nodes")]
    TooMuch {
        /// The most turns.
        top: usize,
        /// The most nodes.
        nodes: u64,
    },
    /// The game is running, and the answer would give away what a seat may not know.
    #[error("that would show hidden tiles, so it must wait until the game is over")]
    Secret,
    /// The game has no puzzles, or the view is of another game.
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
    #[error(transparent)]
    NoSuchGrade(#[from] NoSuchGrade),
    /// The text is not a puzzle's id.
    #[error("'{0}' does not name a puzzle; an id looks like four-easy-3")]
    BadPuzzleId(String),
    /// The number is past the last puzzle of its grade.
    #[error("there is no {grade} puzzle {number}; they run from 1 to {count}")]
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
    #[error("{0}")]
    UnknownGame(String),
    /// The record or the pasted moves make no game.
    #[error(transparent)]
    Script(#[from] ScriptError),
    /// The referee refused an action.
    #[error(transparent)]
    Play(#[from] PlayError),
}
