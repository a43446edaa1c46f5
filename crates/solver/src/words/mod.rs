//! Zeroed atomic words, aligned to a cache line.

#[cfg(any(target_family = "wasm", test))]
mod heap;
#[cfg(not(target_family = "wasm"))]
mod mapped;

#[cfg(target_family = "wasm")]
pub(crate) use heap::Words;
#[cfg(not(target_family = "wasm"))]
pub(crate) use mapped::Words;
