//! A byte for each of 32 boards, in the widest vectors that the processor has.

#![expect(clippy::inline_always, reason = "a kernel is built for the instructions of its caller")]

use wide::u8x32;

/// How many boards are searched at once.
pub(crate) const LANES: usize = 32;

/// Lanes of bytes. Sums and differences stop at 255 and at 0.
pub(super) trait Bytes: Copy {
    fn all(byte: u8) -> Self;
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn lanes(&mut self) -> &mut [u8; LANES];
}

/// Work that is written once for any [`Bytes`]. All of it must be inlined, to be built for their instructions.
pub(super) trait Kernel: Sized {
    type Output;

    fn with<B: Bytes>(self) -> Self::Output;

    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "instructions chosen at run time"))]
    fn run(self) -> Self::Output {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the feature, which is all that the function asks.
            return unsafe { avx2::run(self) };
        }
        self.with::<u8x32>()
    }
}

macro_rules! portable {
    ($($name:ident: $operation:path),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            $operation(self, other)
        }
    )*};
}

impl Bytes for u8x32 {
    portable!(least: Self::min, most: Self::max, plus: Self::saturating_add, minus: Self::saturating_sub);

    #[inline(always)]
    fn all(byte: u8) -> Self {
        Self::splat(byte)
    }

    #[inline(always)]
    fn lanes(&mut self) -> &mut [u8; LANES] {
        self.as_mut_array()
    }
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "instructions chosen at run time")]
mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_adds_epu8, _mm256_max_epu8, _mm256_min_epu8, _mm256_set1_epi8, _mm256_subs_epu8,
    };

    use super::{Bytes, Kernel, LANES};

    /// Only [`run`] names it, so wherever there is one the processor has AVX2.
    #[derive(Clone, Copy)]
    struct Vector(__m256i);

    #[target_feature(enable = "avx2")]
    pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.with::<Vector>()
    }

    macro_rules! instructions {
        ($($name:ident: $instruction:ident),*) => {$(
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                // SAFETY: see `Vector`.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        )*};
    }

    impl Bytes for Vector {
        instructions!(least: _mm256_min_epu8, most: _mm256_max_epu8, plus: _mm256_adds_epu8, minus: _mm256_subs_epu8);

        #[inline(always)]
        fn all(byte: u8) -> Self {
            // SAFETY: see `Vector`.
            Self(unsafe { _mm256_set1_epi8(byte as i8) })
        }

        #[inline(always)]
        fn lanes(&mut self) -> &mut [u8; LANES] {
            wide::bytemuck::cast_mut(&mut self.0)
        }
    }
}
