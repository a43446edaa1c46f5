//! Tiny neural networks that guess which move is the cheapest to prove good.
//!
//! Each feature of a position or a move picks one row of weights. The rows are summed, cut off at 0, and
//! multiplied by an output row; `linear.rs` just adds up single weights. It is all integers, so every processor
//! searches the same tree. A network only orders moves: no score depends on it.

pub(crate) mod general;
pub(crate) mod linear;
mod rows;
pub(crate) mod standard;

pub(crate) use rows::{HIDDEN, Hidden, Inference};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_were_fitted_to_these_features() {
        assert_eq!(include_bytes!("../../data/standard-network.bin").len(), standard::ROWS * HIDDEN);
        assert_eq!(include_bytes!("../../data/general-network.bin").len(), general::ROWS * HIDDEN);
    }
}
