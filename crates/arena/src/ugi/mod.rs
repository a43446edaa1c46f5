//! The Universal Game Interface, for Four-in-a-Row.

pub(crate) mod command;
mod engine;
pub(crate) mod notation;
pub(crate) mod reply;
mod search;

pub use engine::serve_ugi;
