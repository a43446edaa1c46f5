//! Hints, analyses, reviews and puzzles, in words. It knows no game.
//!
//! Everything here is read off the one analysis of `parlour-search`: a hint is the first candidate with its
//! reason, and a loss is the first candidate less the turn played. A game adds its own words by [`Commentary`].
//! Every answer serialises, so a front end needs no rules and no judgement of its own. The calls block; a
//! [`Stop`](parlour_core::Stop) cuts them short.
//!
//! `parlour-catalog` offers the same calls for a game that is known only by name.
//!
//! ```
//! use parlour_coach::{Mark, english};
//!
//! assert!(Mark::Blunder > Mark::Mistake && Mark::Mistake.is_fault());
//! assert_eq!(english::listed([3, 4, 5]), "3, 4 and 5");
//! ```

mod analysis;
mod commentary;
pub mod english;
mod error;
mod grade;
mod judgement;
mod line;
mod mark;
mod percent;
mod review;
mod task;
mod theme;
#[cfg(feature = "truth")]
pub mod truth;

pub use analysis::{Analysis, Hint, RankedTurn, Request, analyse, hint};
pub use commentary::{Commentary, Fault, Moment};
pub use error::CoachError;
pub use grade::{Grade, NoSuchGrade};
pub use judgement::{Judgement, judge};
pub use line::Line;
pub use mark::Mark;
pub use percent::{chance_in_percent, in_percent};
pub use review::judging::{Listener, Reviewer, review, standing};
pub use review::report::{Lesson, Review, SeatReview, Turn};
pub use task::{PuzzleLine, Puzzles, Ruling, Task, Verdict};
pub use theme::Theme;
