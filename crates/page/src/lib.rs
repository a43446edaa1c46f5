//! The browser's files: plain ES modules, CSS and SVG. The server embeds them, and the static site copies them.
//!
//! ```
//! assert!(parlour_page::files().any(|(name, _)| name == "index.html"));
//! ```

use std::borrow::Cow;

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web"]
struct Web;

/// Each file's path below the page's root, and its bytes.
pub fn files() -> impl Iterator<Item = (Cow<'static, str>, Cow<'static, [u8]>)> {
    Web::iter().filter_map(|name| Web::get(&name).map(|file| (name, file.data)))
}
