//! The learnt part of the evaluation: one small layer of units, of which the first is linear.

use parlour_learn::{Architecture, BuiltIn, Loss, Network, built_in};

use super::features::{FEATURES, Features};
use crate::Scoring;
use crate::options::Settings;

const UNITS: usize = 32;
/// The points that an output of 1 stands for.
pub(crate) const SCALE: f32 = 4.0;
pub(crate) const ARCHITECTURE: Architecture = Architecture {
    scales: [4096; 2],
    loss: Loss::Squared,
    ..Architecture::new("qwirkle-1", FEATURES, UNITS)
};

static HEX: BuiltIn = built_in!(ARCHITECTURE, "qwirkle-hex.safetensors");
static CLASSIC: BuiltIn = built_in!(ARCHITECTURE, "qwirkle-classic.safetensors");
static TILES: BuiltIn = built_in!(ARCHITECTURE, "qwirkle-tiles.safetensors");

pub(super) fn built_in_for(settings: Settings) -> &'static Network {
    match settings.scoring {
        Scoring::Tiles => TILES.network(),
        Scoring::Lines if settings.is_classic() => CLASSIC.network(),
        Scoring::Lines => HEX.network(),
    }
}

/// In points.
#[inline]
pub(super) fn correction(network: &Network, features: &Features) -> f32 {
    SCALE * network.output::<UNITS>(present(features))
}

/// The features that are not 0. They are listed without branches, which could not be predicted.
#[inline]
pub(crate) fn present(features: &Features) -> impl Iterator<Item = (usize, f32)> {
    let (mut indices, mut count) = ([0_u8; FEATURES + 1], 0);
    for (&amount, index) in features.iter().zip(0..=u8::MAX) {
        indices[count] = index;
        count += usize::from(amount != 0.0);
    }
    (0..count).map(move |place| (usize::from(indices[place]), features[usize::from(indices[place])]))
}

const _: () = assert!(FEATURES <= 256, "a feature's index fits a byte");
