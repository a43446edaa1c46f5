//! Game-independent search for Parlour's opponents.

mod budget;

pub use budget::Budget;
