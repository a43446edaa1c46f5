//! Two boards in a 128-bit register: WebAssembly's SIMD, ARM's NEON or SSE2.

use wide::{i16x8, i32x4, u64x2};

use crate::bits::{Bits, MAX_LANES};
use crate::network::{HIDDEN, Inference};
use crate::node::Node;
use crate::search::{Recurse, Search, SearchResult};
use crate::shape::Shape;

macro_rules! methods {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $result)? {
            $body
        }
    )*};
}

impl Bits for u64x2 {
    type Word = u64;
    const LANES: usize = 2;

    methods! {
        fn splat(word: u64) -> Self = Self::from_array([word; 2]);
        fn load(words: [u64; MAX_LANES]) -> Self = Self::from_array([words[0], words[1]]);
        fn write(self, out: &mut [u64]) = out[..2].copy_from_slice(&self.to_array());
        fn without(self, other: Self) -> Self = self & !other;
        fn plus(self, other: Self) -> Self = self + other;
        fn minus(self, other: Self) -> Self = self - other;
        fn up(self, by: u32) -> Self = self << by;
        fn down(self, by: u32) -> Self = self >> by;
        fn if_empty(self) -> Self = self.simd_eq(Self::from_array([0; 2]));
        fn empty_lanes(self) -> u32 = self.if_empty().to_bitmask();
    }
}

pub(crate) struct Simd128;

impl Simd128 {
    /// These instructions cannot be detected at run time: a program is built with them or without.
    pub(crate) const IS_AVAILABLE: bool =
        cfg!(any(target_feature = "simd128", target_feature = "neon", target_feature = "sse2"));
}

impl Inference for Simd128 {
    #[inline(always)]
    fn activate(units: &[i16; HIDDEN], weights: &[i16; HIDDEN]) -> i32 {
        let mut sums = i32x4::splat(0);
        for (&units, &weights) in units.as_chunks().0.iter().zip(weights.as_chunks().0) {
            sums += i16x8::from_array(units).max(i16x8::splat(0)).dot(i16x8::from_array(weights));
        }
        sums.reduce_add()
    }
}

impl<S: Shape> Recurse<S> for Simd128 {
    fn recurse(search: &mut Search<S>, node: &Node<S::Word>, target: i32) -> SearchResult {
        search.visit::<S::Vector<u64x2>, Self>(node, target)
    }
}
