//! The learnt evaluation: how likely the mover is to win, for each number of moves that it may have left.
//!
//! Each feature adds its weights to one layer of units, once for the board and once for its mirror image.
//! Seven heads read the units with a positive sum. Knowing what the moves in hand are worth lets a narrow
//! beam find long combinations.

use std::ops::Add;
use std::sync::LazyLock;

use wide::{i16x16, i32x8};

use super::features::{FEATURES, Features};
use super::judge::{Case, Judge, Verdict};
use crate::referee::FACES;

pub(super) const UNITS: usize = 64;
/// One for each number of moves left, none included.
pub(super) const HEADS: usize = FACES as usize + 1;
/// What a weight of 1 is stored as, in a feature and in a head.
pub(super) const FEATURE_SCALE: i32 = 512;
pub(super) const HEAD_SCALE: i32 = 2000;

type Row = [i16; UNITS];
/// The vectors are spelt out, as a build for size would not find them.
type Units = [i16x16; UNITS / 16];

/// The weights of the evaluation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// Each feature's, and then each head's.
    rows: Box<[Row]>,
    /// For each number of moves left, the mean of the heads for one move up to that many.
    any_roll: [Row; HEADS],
}

pub(super) static LEARNT: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("network.bin")).expect("network.bin fits the features"));

impl Network {
    /// Reads little-endian 16-bit numbers, row by row. `None` unless they just fill the network.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        read_rows(bytes, FEATURES + HEADS).map(Self::new)
    }

    pub(super) fn new(rows: Box<[Row]>) -> Self {
        let mean = |left: usize, unit: usize| {
            let sum: i32 = rows[FEATURES + 1..][..left].iter().map(|head| i32::from(head[unit])).sum();
            (sum / left.max(1) as i32) as i16
        };
        Self { any_roll: std::array::from_fn(|left| std::array::from_fn(|unit| mean(left, unit))), rows }
    }

    #[cfg(feature = "tuning")]
    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    #[inline]
    fn units(&self, features: &Features) -> Units {
        let plain = self.with(Units::default(), features.plain.iter().copied());
        let mut units = self.with(plain, features.sided.iter().map(|pair| pair[0]));
        let mirrored = self.with(plain, features.sided.iter().map(|pair| pair[1]));
        for (unit, mirrored) in units.iter_mut().zip(mirrored) {
            *unit = unit.max(i16x16::ZERO).saturating_add(mirrored.max(i16x16::ZERO));
        }
        units
    }

    #[inline]
    fn with(&self, mut sums: Units, features: impl Iterator<Item = u16>) -> Units {
        for feature in features {
            for (sum, &weights) in sums.iter_mut().zip(self.rows[usize::from(feature)].as_chunks().0) {
                *sum += i16x16::from_array(weights);
            }
        }
        sums
    }
}

impl Judge for Network {
    #[inline]
    fn verdict(&self, case: Case) -> Verdict {
        let units = self.units(&Features::of(case.state.board(), case.mover, case.routes));
        let read = |head: &Row| {
            let products = units
                .iter()
                .zip(head.as_chunks().0)
                .map(|(unit, &weights)| unit.dot(i16x16::from_array(weights)));
            products.fold(i32x8::ZERO, Add::add).reduce_add() / (FEATURE_SCALE * HEAD_SCALE / 1000)
        };
        let value = case.faded(read(&self.rows[FEATURES]));
        let claim = match usize::from(case.state.moves_left()) {
            0 => value,
            left if case.any_roll => read(&self.any_roll[left]),
            left => read(&self.rows[FEATURES + left]),
        };
        Verdict { value, claim }
    }
}

/// `count` rows of little-endian 16-bit numbers, if `bytes` holds just so many.
pub(super) fn read_rows<const N: usize>(bytes: &[u8], count: usize) -> Option<Box<[[i16; N]]>> {
    let row = |bytes: &[u8]| std::array::from_fn(|i| i16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]));
    (bytes.len() == 2 * N * count).then(|| bytes.chunks_exact(2 * N).map(row).collect())
}
