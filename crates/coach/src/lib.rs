//! Hints, reviews and puzzles for Parlour's games.
//!
//! Every call takes a view or a record of any game, and every answer serialises, so a front end needs no
//! rules and no judgement of its own. The calls block; a [`Stop`](parlour_core::Stop) cuts them short.
//!
//! It keeps nothing: a [`PuzzleLog`] is a plain value that the caller fills and saves.
//!
//! ```
//! use parlour_coach::Mark;
//! use parlour_core::{Options, Seat, Stop};
//!
//! let options = Options::default().with("width", 5).with("height", 4);
//! let record = parlour_coach::pasted("3 3 2 2 4 4 5", &options)?;
//! let review = parlour_coach::review(&record, None, &Stop::default(), &mut |_, _| {})?;
//! let turn = &review.turns[review.turning_point.expect("seat 2 went wrong")];
//! assert_eq!((turn.seat, turn.mark), (Seat::SECOND, Some(Mark::Blunder)));
//!
//! let table = parlour_coach::position(&record, turn.from, &[])?;
//! let hint = parlour_coach::hint(&*table.view(Some(turn.seat)), &Stop::default())?;
//! assert!(hint.exact && hint.reason.contains("two threats at once"));
//! # Ok::<(), parlour_coach::CoachError>(())
//! ```

mod advice;
mod chances;
mod chickapig;
mod error;
mod facts;
mod four;
mod games;
mod grade;
mod mark;
#[cfg(feature = "workshop")]
mod practice;
mod progress;
mod puzzle;
mod qwirkle;
mod review;
mod study;
mod task;
#[cfg(test)]
mod truth;
mod tutor;
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

pub use advice::{Hint, Line};
pub use error::CoachError;
pub use four::{Analysis, ColumnAnalysis, Outcome, analyse, continues, pasted};
pub use grade::Grade;
pub use mark::Mark;
pub use progress::{Progress, PuzzleLog, PuzzleResult};
pub use puzzle::Puzzle;
pub use review::report::{Lesson, Review, SeatReview, Turn};
pub use study::{coaches, hint, position, retry, review, review_by_turn};
pub use task::{Attempt, Verdict};
