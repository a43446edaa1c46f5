//! Hints, reviews and puzzles for Parlour's games, and the record of the player who learns from them.
//!
//! Every call takes a view or a record of any game, and every answer serialises, so a front end needs no
//! rules and no judgement of its own. The calls block; a [`Stop`](parlour_core::Stop) cuts them short.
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

mod chances;
mod chickapig;
mod coach;
mod error;
mod four;
mod hint;
mod player;
mod puzzle;
mod qwirkle;
mod review;
mod tutor;
mod words;
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

pub use error::CoachError;
pub use four::{Analysis, ColumnAnalysis, Outcome, analyse, continues, pasted};
pub use hint::{Hint, Line, hint};
pub use player::{Player, Progress, Standing};
pub use puzzle::{Attempt, Grade, Puzzle, Verdict};
pub use review::{Mark, Review, SeatReview, Turn, position, retry, review};
