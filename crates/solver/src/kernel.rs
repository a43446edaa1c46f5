//! The choice of processor instructions, made at run time.

use std::fmt;

use crate::network::Inference;
use crate::node::Node;
use crate::search::{Recurse, Search, SearchFn, SearchResult};
use crate::shape::Shape;
use crate::simd128::Simd128;
#[cfg(target_arch = "x86_64")]
use crate::x86;

/// WebAssembly with SIMD does without the portable kernel, which would be that much more to download.
const HAS_PORTABLE: bool = !cfg!(all(target_family = "wasm", target_feature = "simd128"));

/// The instructions that the search runs on. Every kernel gives the same scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// Plain integers, on any processor.
    Portable,
    /// Four moves at a time.
    Avx2,
    /// Eight moves at a time.
    Avx512,
    /// Two moves at a time, with WebAssembly's SIMD, ARM's NEON or SSE2.
    Simd128,
}

impl Kernel {
    /// The kernels that this processor can run, the widest last.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Simd128, Self::Avx2, Self::Avx512]
            .into_iter()
            .filter(|kernel| kernel.is_available())
    }

    /// The kernel's name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Simd128 => "simd128",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// Whether this processor can run the kernel.
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => HAS_PORTABLE,
            Self::Simd128 => Simd128::IS_AVAILABLE,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::Avx2::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::Avx512::is_available(),
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }

    /// The way into this kernel's search; the plainest one if the processor lacks it.
    pub(crate) fn entry<S: Shape>(self) -> SearchFn<S> {
        match self {
            _ if !HAS_PORTABLE => Simd128::recurse,
            Self::Simd128 if Simd128::IS_AVAILABLE => Simd128::recurse,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 if self.is_available() => x86::Avx2::recurse,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 if self.is_available() => x86::Avx512::recurse,
            _ => Portable::recurse,
        }
    }
}

/// The widest kernel that this processor can run.
impl Default for Kernel {
    fn default() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

pub(crate) struct Portable;

impl Inference for Portable {}

impl<S: Shape> Recurse<S> for Portable {
    fn recurse(search: &mut Search<S>, node: &Node<S::Word>, target: i32) -> SearchResult {
        search.visit::<S::Word, Self>(node, target)
    }
}
