//! The file of Export everything, which moves a player between the static site and a server.
//!
//! It is one JSON object, written and read a few games at a time. Importing it twice adds nothing.

mod export;
mod format;
mod import;
mod outline;

pub use export::Export;
pub use import::{Imported, import, too_large};
