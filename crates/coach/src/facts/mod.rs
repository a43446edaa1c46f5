//! All that a hint or a review can claim, as typed facts, and the one wording of each.
//!
//! The tutors find facts and write no sentences. `crate::truth` checks the facts through the referees.

pub(crate) mod chickapig;
pub(crate) mod english;
pub(crate) mod four;
pub(crate) mod qwirkle;
pub(crate) mod review;
pub(crate) mod theme;
