//! Four boards in an AVX2 register, or eight in an AVX-512 one.
//!
//! Values of these types are made only under the entry points at the end of this file, which run only
//! after [`Kernel::is_available`](crate::Kernel::is_available) has found the instructions. That is the
//! reason behind each `unsafe` block here. The safe twin is `u64`, and the tests compare the three.
#![allow(unsafe_code)]

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use crate::bits::{Bits, MAX_LANES};
use crate::network::{HIDDEN, Inference};
use crate::node::Node;
use crate::search::{Recurse, Search, SearchResult};
use crate::shape::Shape;

/// Implements each listed method as one expression of intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: the processor has the instructions (see the top of this file), and the one store
            // goes through a slice that was just cut to the width of the register.
            unsafe { $body }
        }
    )*};
}

macro_rules! operators {
    ($lanes:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for $lanes {
            type Output = Self;
            intrinsics! { fn $method(self, other: Self) -> Self = Self($intrinsic(self.0, other.0)); }
        }
    )*};
}

#[derive(Clone, Copy)]
struct Ymm(__m256i);

operators!(Ymm: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

impl Bits for Ymm {
    type Word = u64;
    const LANES: usize = 4;

    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm256_set1_epi64x(word as i64));
        fn load(words: [u64; MAX_LANES]) -> Self = Self(std::mem::transmute::<[u64; 8], [__m256i; 2]>(words)[0]);
        fn write(self, out: &mut [u64]) = _mm256_storeu_si256(out[..4].as_mut_ptr().cast(), self.0);
        fn without(self, other: Self) -> Self = Self(_mm256_andnot_si256(other.0, self.0));
        fn plus(self, other: Self) -> Self = Self(_mm256_add_epi64(self.0, other.0));
        fn minus(self, other: Self) -> Self = Self(_mm256_sub_epi64(self.0, other.0));
        fn up(self, by: u32) -> Self = Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(by as i32)));
        fn down(self, by: u32) -> Self = Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(by as i32)));
        fn if_empty(self) -> Self = Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()));
        fn empty_lanes(self) -> u32 = _mm256_movemask_pd(_mm256_castsi256_pd(self.if_empty().0)) as u32;
    }
}

#[derive(Clone, Copy)]
struct Zmm(__m512i);

operators!(Zmm: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl Bits for Zmm {
    type Word = u64;
    const LANES: usize = 8;

    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm512_set1_epi64(word as i64));
        fn load(words: [u64; MAX_LANES]) -> Self = Self(std::mem::transmute::<[u64; 8], __m512i>(words));
        fn write(self, out: &mut [u64]) = _mm512_storeu_si512(out[..8].as_mut_ptr().cast(), self.0);
        fn without(self, other: Self) -> Self = Self(_mm512_andnot_si512(other.0, self.0));
        fn plus(self, other: Self) -> Self = Self(_mm512_add_epi64(self.0, other.0));
        fn minus(self, other: Self) -> Self = Self(_mm512_sub_epi64(self.0, other.0));
        fn up(self, by: u32) -> Self = Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(by as i32)));
        fn down(self, by: u32) -> Self = Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(by as i32)));
        fn if_empty(self) -> Self = Self(_mm512_maskz_set1_epi64(self.empty_lanes() as u8, -1));
        fn empty_lanes(self) -> u32 = u32::from(_mm512_testn_epi64_mask(self.0, self.0));
    }
}

/// [`Inference::activate`], which the compiler cannot be relied on to vectorise.
#[inline]
#[target_feature(enable = "avx2")]
fn activate(units: &[i16; HIDDEN], weights: &[i16; HIDDEN]) -> i32 {
    // SAFETY: both types are plain integers, and the compiler checks that their sizes agree.
    let [units, weights] =
        unsafe { std::mem::transmute::<[[i16; HIDDEN]; 2], [[__m256i; 2]; 2]>([*units, *weights]) };
    let low = _mm256_madd_epi16(_mm256_max_epi16(units[0], _mm256_setzero_si256()), weights[0]);
    let high = _mm256_madd_epi16(_mm256_max_epi16(units[1], _mm256_setzero_si256()), weights[1]);
    let eight = _mm256_add_epi32(low, high);
    let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}

/// Defines a kernel: a copy of the whole search, compiled for `$features` and working in `$lanes`.
macro_rules! kernel {
    ($kernel:ident, $lanes:ident, $($feature:tt),*) => {
        pub(crate) struct $kernel;

        impl $kernel {
            pub(crate) fn is_available() -> bool {
                $(is_x86_feature_detected!($feature))&&*
            }

            $(#[target_feature(enable = $feature)])*
            fn enter<S: Shape>(search: &mut Search<S>, node: &Node<S::Word>, target: i32) -> SearchResult {
                search.visit::<S::Vector<$lanes>, Self>(node, target)
            }
        }

        impl<S: Shape> Recurse<S> for $kernel {
            intrinsics! {
                fn recurse(search: &mut Search<S>, node: &Node<S::Word>, target: i32) -> SearchResult =
                    Self::enter(search, node, target);
            }
        }

        impl Inference for $kernel {
            intrinsics! {
                fn activate(units: &[i16; HIDDEN], weights: &[i16; HIDDEN]) -> i32 = activate(units, weights);
            }
        }
    };
}

kernel!(Avx2, Ymm, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
kernel!(Avx512, Zmm, "avx512f", "avx512bw", "avx512vl", "bmi1", "bmi2", "lzcnt", "popcnt");
