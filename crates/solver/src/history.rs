//! What a thread has learned about moves since it began on this position.
//!
//! The same local fights recur all over a tree. So each move has a few weights, picked by its cell and by what
//! goes with it, and their sum is added to its rank. `order.rs` says when they rise and fall.

use std::cell::Cell;

use crate::bits::{Bits, GOLDEN, Word};
use crate::children::Children;
use crate::node::Node;
use crate::shape::Shape;

const CONTEXTS: usize = 6;
const HASH_BITS: u32 = 12;
/// A context's hash picks a stretch of weights, which has one for each player and cell. Stretches overlap.
const STRETCH: usize = 2 * 128;

pub(crate) struct History([Cell<i16>; (1 << HASH_BITS) + CONTEXTS * STRETCH]);

impl Default for History {
    fn default() -> Self {
        Self([const { Cell::new(0) }; _])
    }
}

impl History {
    /// The weights of one of the moves of `node`.
    #[inline(always)]
    pub(crate) fn of<S: Shape>(
        &self,
        shape: &S,
        node: &Node<S::Word>,
        children: &Children<S>,
        index: usize,
    ) -> Weights<'_> {
        let (cell, reach) = (children.cells.get(index).first(), shape.layout().stride() + 2);
        let tokens = node.mine.plus(node.empty).plus(node.empty);
        let around = tokens.down(cell.saturating_sub(reach)).low() & ((2 << (2 * reach)) - 1);
        let contexts: [u64; CONTEXTS] = [
            0,
            node.last.hash(),
            u64::from(node.ply).wrapping_mul(GOLDEN),
            children.threats.get(index).without(node.my_threats).hash(),
            children.flaws.get(index).hash(),
            around.hash(),
        ];
        let at = cell as usize % 128 + 128 * (node.ply as usize % 2);
        let mut weights = [&self.0[0]; CONTEXTS];
        for nth in 0..CONTEXTS {
            weights[nth] = &self.0[nth * STRETCH + (contexts[nth] >> (64 - HASH_BITS)) as usize + at];
        }
        Weights(weights)
    }
}

pub(crate) struct Weights<'a>([&'a Cell<i16>; CONTEXTS]);

impl Weights<'_> {
    /// No weight gets further from 0 than this.
    const LIMIT: i32 = 512;

    #[inline(always)]
    pub(crate) fn sum(&self) -> i32 {
        let mut sum = 0;
        for weight in self.0 {
            sum += i32::from(weight.get());
        }
        sum
    }

    /// Each change also fades what was there, so that the weights follow the search.
    #[inline(always)]
    pub(crate) fn shift(&self, by: i32) {
        for weight in self.0 {
            let old = i32::from(weight.get());
            weight.set((old + by - ((old * by.abs()) >> Self::LIMIT.ilog2())) as i16);
        }
    }
}
