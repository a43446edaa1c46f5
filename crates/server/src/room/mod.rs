//! The tables that somebody is at, each with a task of its own.

mod audience;
mod computers;
mod registry;
mod task;

pub(crate) use audience::{Attention, Guest};
pub(crate) use registry::{Place, Rooms};
