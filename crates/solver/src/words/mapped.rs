//! Words straight from the operating system, which hands out each page, zeroed, when it is first touched.
//! So a large table costs nothing until it is used.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

pub(crate) struct Words(MmapRaw);

impl Words {
    pub(crate) fn zeroed(bytes: usize) -> Option<Self> {
        let map = MmapMut::map_anon(bytes).ok()?;
        // Probes land anywhere, so with small pages nearly each one would also miss the address cache.
        // This is only advice: a system that refuses it still gives working memory.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self(map.into()))
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline(always)]
    #[allow(unsafe_code, clippy::cast_ptr_alignment)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is writable, aligned to a page, initialised, private to `self` and alive as
        // long as it, and it is never reached except through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / 8) }
    }
}
