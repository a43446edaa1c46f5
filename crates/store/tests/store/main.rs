//! The store, on real files.

mod keeping;
mod player;
mod sittings;
mod support;
