//! The one reader of positions, in all the ways that people write them, and of files of positions.

mod fen;
mod fields;
mod grid;
mod moves;
mod order;
mod picture;
mod reader;
mod rows;
mod wrapped;

pub use reader::Reader;
pub use rows::{Row, RowError, Rows};
