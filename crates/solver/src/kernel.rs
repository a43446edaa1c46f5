//! The choice of processor instructions, made at run time.

use std::fmt;

use crate::network::HIDDEN;
use crate::node::Node;
use crate::search::{Outcome, Search};
use crate::shape::Shape;
#[cfg(target_arch = "x86_64")]
use crate::x86;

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
}

impl Kernel {
    /// The kernels that this processor can run, the widest last.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Avx2, Self::Avx512].into_iter().filter(|kernel| kernel.is_available())
    }

    /// The kernel's name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// Whether this processor can run the kernel.
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::Avx2::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::Avx512::is_available(),
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }

    /// The way into this kernel's search of 64-bit boards; the portable one if the processor lacks it.
    pub(crate) fn entry<S: Shape<Word = u64>>(self) -> Entry<S> {
        match self {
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

/// A kernel's [`Recurse::recurse`].
pub(crate) type Entry<S> = fn(&mut Search<S>, &Node<<S as Shape>::Word>, i32) -> Outcome;

/// The one call in the search that is not inlined. Each kernel has its own, with its own target features,
/// and the whole of [`Search::visit`] is compiled into it.
pub(crate) trait Recurse<S: Shape> {
    fn recurse(search: &mut Search<S>, node: &Node<S::Word>, target: i32) -> Outcome;

    /// The network's last layer: the dot product of `weights` with the positive ones among `units`.
    /// On its own the loop is vectorised; inlined, it often is not.
    #[inline(never)]
    fn activate(units: &[i16; HIDDEN], weights: &[i16; HIDDEN]) -> i32 {
        let mut sum = 0_i32;
        for (&unit, &weight) in units.iter().zip(weights) {
            sum = sum.wrapping_add(i32::from(unit.max(0)) * i32::from(weight));
        }
        sum
    }
}

pub(crate) struct Portable;

impl<S: Shape> Recurse<S> for Portable {
    fn recurse(search: &mut Search<S>, node: &Node<S::Word>, target: i32) -> Outcome {
        search.visit::<S::Word, Self>(node, target)
    }
}
