//! A browser decodes its files itself, which spares the site a download of the library's tables.

use std::io::Read;

pub(super) type Utf8<R> = R;

/// `bytes`, which the browser has made UTF-8.
pub fn as_utf8<R: Read>(bytes: R) -> Utf8<R> {
    bytes
}
