//! Where the standard book comes from: the program itself or, in WebAssembly, the program's host.

use std::sync::OnceLock;

use super::file::Book;
use crate::limits::SolveError;

/// The file `data/book.bin`, or `None` if it is not at hand.
pub type BookSource = fn() -> Option<Vec<u8>>;

static STANDARD: LazyBook = LazyBook::new();

/// Says where the opening book comes from in WebAssembly, where it is too large to be built in. Only the first
/// call counts, and on other targets none does.
///
/// `source` is called when a 7×6 position of fewer than 15 tokens is to be solved with the book. If it gives
/// no book, the solve fails at once with [`SolveError::NoBook`], and it is asked again the next time. So an
/// answer never depends on when the book came. Without a source, the solver does without a book.
pub fn set_book_source(source: BookSource) {
    STANDARD.source.get_or_init(|| source);
}

pub(crate) fn standard() -> Result<&'static Book, SolveError> {
    #[cfg(not(target_family = "wasm"))]
    STANDARD.book.get_or_init(|| Book::trusted(include_bytes!("../../data/book.bin")));
    STANDARD.book()
}

struct LazyBook {
    source: OnceLock<BookSource>,
    book: OnceLock<Book>,
}

impl LazyBook {
    const fn new() -> Self {
        Self { source: OnceLock::new(), book: OnceLock::new() }
    }

    fn book(&self) -> Result<&Book, SolveError> {
        match (self.book.get(), self.source.get()) {
            (Some(book), _) => Ok(book),
            (None, None) => Ok(Book::EMPTY),
            (None, Some(source)) => {
                let book = source().and_then(|file| Book::read(&file).ok()).ok_or(SolveError::NoBook)?;
                Ok(self.book.get_or_init(|| book))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::{Geometry, Position};

    #[test]
    fn a_source_is_asked_until_it_gives_a_whole_book() {
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        let lazy = LazyBook::new();
        assert!(!lazy.book().unwrap().covers(0));
        lazy.source.get_or_init(|| {
            || match CALLS.fetch_add(1, Ordering::Relaxed) {
                0 => None,
                1 => Some(b"<h1>Not found</h1>".to_vec()),
                _ => Some(include_bytes!("../../data/book.bin").to_vec()),
            }
        });
        let score = || lazy.book().map(|book| book.look_up(&Position::new(Geometry::STANDARD)).lower());
        let missing = Err(SolveError::NoBook);
        assert_eq!([score(), score(), score(), score()], [missing, missing, Ok(1), Ok(1)]);
        assert_eq!(CALLS.load(Ordering::Relaxed), 3);
    }
}
