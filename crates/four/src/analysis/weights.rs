//! The weights of the evaluation.

use parlour_learn::{Architecture, BuiltIn, Network, built_in};

pub(super) const FEATURES: usize = 12;
/// One linear unit, over the first player's features and then the second's, negated.
pub(crate) const ARCHITECTURE: Architecture =
    Architecture { scales: [1000; 2], ..Architecture::new("four-1", 2 * FEATURES, 1) };
pub(super) static WEIGHTS: BuiltIn = built_in!(ARCHITECTURE, "four.safetensors");

/// What one of each feature is worth to the first player and to the second, in thousandths of a logit.
/// The features overlap, so a weight means little alone.
#[derive(Clone, Copy)]
pub(crate) struct Weights(pub(super) [[i32; FEATURES]; 2]);

impl Weights {
    pub(crate) fn of(network: &Network) -> Self {
        let weight = |input| (1000.0 * network.output::<1>([(input, 1.0)])).round() as i32;
        Self(std::array::from_fn(|player| std::array::from_fn(|feature| weight(player * FEATURES + feature))))
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self::of(WEIGHTS.network())
    }
}
