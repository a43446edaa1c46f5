//! The learnt part of the evaluation: one small layer of units, of which the first is linear.

use std::sync::LazyLock;

use super::features::{FEATURES, Features};
use crate::Scoring;
use crate::options::Settings;

pub(super) const UNITS: usize = 32;
/// The points that an output of 1 stands for.
pub(super) const SCALE: f32 = 4.0;

pub(super) type Row = [f32; UNITS];

/// The weights of each feature, and then those of the output.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub(super) Box<[Row; FEATURES + 1]>);

/// For hex, for classic, and for either with `scoring=tiles`.
static LEARNT: LazyLock<[Network; 3]> = LazyLock::new(|| {
    let files: [&[u8]; 3] = [
        include_bytes!("networks/hex.bin"),
        include_bytes!("networks/classic.bin"),
        include_bytes!("networks/tiles.bin"),
    ];
    files.map(|bytes| Network::read(bytes).expect("each network fits the features"))
});

impl Network {
    /// Reads little-endian 32-bit floats, row by row. `None` unless they are finite and just fill the network.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (rows, []) = bytes.as_chunks::<{ 4 * UNITS }>() else { return None };
        let row =
            |bytes: &[u8; 4 * UNITS]| std::array::from_fn(|i| f32::from_le_bytes(bytes.as_chunks().0[i]));
        let rows: Box<[Row]> = rows.iter().map(row).collect();
        rows.as_flattened().iter().all(|weight| weight.is_finite()).then_some(Self(rows.try_into().ok()?))
    }

    pub(super) fn learnt_for(settings: Settings) -> &'static Self {
        match settings.scoring {
            Scoring::Lines => &LEARNT[usize::from(settings.is_classic())],
            Scoring::Tiles => &LEARNT[2],
        }
    }

    #[inline]
    pub(super) fn units(&self, features: &Features) -> Row {
        let mut sums = [0.0; UNITS];
        for index in present(features) {
            sums = added(&sums, &self.0[index], features[index]);
        }
        std::array::from_fn(|unit| if unit == 0 || sums[unit] > 0.0 { sums[unit] } else { 0.0 })
    }

    /// In points. Sums keep one order and nothing is fused, so every machine gets the same bits.
    #[inline]
    pub(super) fn output(&self, units: &Row) -> f32 {
        SCALE * units.iter().zip(&self.0[FEATURES]).map(|(unit, weight)| unit * weight).sum::<f32>()
    }
}

/// The features that are not 0. They are listed without branches, which could not be predicted.
#[inline]
pub(super) fn present(features: &Features) -> impl Iterator<Item = usize> + use<> {
    let (mut indices, mut count) = ([0_u8; FEATURES + 1], 0);
    for (&amount, index) in features.iter().zip(0..=u8::MAX) {
        indices[count] = index;
        count += usize::from(amount != 0.0);
    }
    indices.into_iter().take(count).map(usize::from)
}

const _: () = assert!(FEATURES <= 256, "a feature's index fits a byte");

#[inline]
pub(super) fn added(row: &Row, other: &Row, times: f32) -> Row {
    std::array::from_fn(|unit| row[unit] + other[unit] * times)
}
