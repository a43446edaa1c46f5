//! The coach of Chickapig.

#[cfg(feature = "workshop")]
mod practice;
mod puzzles;
mod reasons;
mod tutor;

pub(crate) use tutor::ChickapigTutor;
