//! The opening book: what is known of the 7×6 positions that cost the most to search.

mod builder;
mod file;
mod slots;
mod source;

pub use builder::{BookBuilder, BookProgress};
pub(crate) use file::Book;
pub use file::BookError;
pub(crate) use source::standard;
pub use source::{BookSource, set_book_source};
