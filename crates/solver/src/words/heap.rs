//! Words from the allocator, for WebAssembly, which cannot map memory.

use std::ops::{Deref, Range};
use std::sync::atomic::AtomicU64;

const CACHE_LINE: usize = 64;

pub(crate) struct Words {
    words: Vec<AtomicU64>,
    aligned: Range<usize>,
}

impl Words {
    pub(crate) fn zeroed(bytes: usize) -> Option<Self> {
        let (mut words, length) = (Vec::new(), bytes / 8 + CACHE_LINE / 8);
        words.try_reserve_exact(length).ok()?;
        words.resize_with(length, AtomicU64::default);
        let start = words.as_ptr().addr().wrapping_neg() % CACHE_LINE / 8;
        Some(Self { words, aligned: start..start + bytes / 8 })
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    fn deref(&self) -> &[AtomicU64] {
        &self.words[self.aligned.clone()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_aligned_or_refused() {
        let words = Words::zeroed(8003).unwrap();
        assert_eq!((words.len(), words.as_ptr().addr() % CACHE_LINE), (1000, 0));
        assert!(Words::zeroed(usize::MAX).is_none());
    }
}
