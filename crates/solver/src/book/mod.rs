//! The opening book: what is known of the 7×6 positions that cost the most to search.

mod builder;
mod file;
mod shelf;
mod slots;

pub use builder::{BookBuilder, BookProgress};
pub(crate) use file::Book;
pub use file::BookError;
pub(crate) use shelf::standard;
pub use shelf::{BookSource, set_book_source};
