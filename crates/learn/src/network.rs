//! The network. Its sums keep one order and nothing is fused, so every machine gets the same bits.

use std::ops::Add;

use parlour_core::Rng;
use wide::{i16x16, i32x8};

use crate::architecture::Architecture;

/// Sixteen units' sums. The vectors are spelt out, as a build for size would not find them.
pub type Lanes = i16x16;

/// A row of weights for each input, and then one for each head.
///
/// Inputs that have an amount are added in floats, by [`Network::output`]. Inputs that are only present or absent
/// are quicker in integers, by [`Network::add_present`] and [`Network::read_units`].
#[derive(Clone, PartialEq)]
pub struct Network {
    architecture: Architecture,
    stored: Box<[i16]>,
    real: Box<[f32]>,
}

impl Network {
    pub(crate) fn from_stored(architecture: Architecture, stored: Box<[i16]>) -> Self {
        let real = |(index, &weight): (usize, &i16)| f32::from(weight) / architecture.scale_at(index);
        Self { real: stored.iter().enumerate().map(real).collect(), architecture, stored }
    }

    pub(crate) fn from_real(architecture: Architecture, real: &[f32]) -> Self {
        let stored = |(index, weight): (usize, &f32)| (weight * architecture.scale_at(index)).round() as i16;
        Self::from_stored(architecture, real.iter().enumerate().map(stored).collect())
    }

    /// A little noise, from which to learn.
    pub fn untrained(architecture: Architecture) -> Self {
        let Architecture { inputs, units, linear_units, heads, .. } = architecture;
        let mut rng = Rng::new(0);
        let weight = |index: usize| match (index >= inputs * units, index % units < linear_units) {
            (true, true) => 0.5,
            (true, false) => [0.15, -0.15][index % 2],
            (false, true) => 0.0,
            (false, false) => (rng.fraction() as f32 - 0.5) * 0.1,
        };
        Self::from_real(architecture, &(0..(inputs + heads) * units).map(weight).collect::<Vec<_>>())
    }

    /// Its shape.
    pub fn architecture(&self) -> Architecture {
        self.architecture
    }

    pub(crate) fn stored(&self) -> &[i16] {
        &self.stored
    }

    pub(crate) fn real(&self) -> &[f32] {
        &self.real
    }

    /// The first head's output for `inputs`, each with its amount. `UNITS` is the architecture's.
    #[inline]
    pub fn output<const UNITS: usize>(&self, inputs: impl IntoIterator<Item = (usize, f32)>) -> f32 {
        debug_assert_eq!(UNITS, self.architecture.units);
        let (rows, mut sums) = (self.real.as_chunks::<UNITS>().0, [0.0; UNITS]);
        for (input, amount) in inputs {
            let row = &rows[input];
            sums = std::array::from_fn(|unit| sums[unit] + row[unit] * amount);
        }
        let (head, linear) = (&rows[self.architecture.inputs], self.architecture.linear_units);
        let products: [f32; UNITS] = std::array::from_fn(|unit| {
            head[unit] * if unit < linear || sums[unit] > 0.0 { sums[unit] } else { 0.0 }
        });
        products.iter().sum()
    }

    /// `sums`, with the stored weights of each of `inputs` added. The architecture has 16 × `N` units.
    #[inline]
    pub fn add_present<const N: usize>(
        &self,
        mut sums: [Lanes; N],
        inputs: impl Iterator<Item = u16>,
    ) -> [Lanes; N] {
        debug_assert_eq!(16 * N, self.architecture.units);
        let rows = self.stored.as_chunks::<16>().0.as_chunks::<N>().0;
        for input in inputs {
            for (sum, &weights) in sums.iter_mut().zip(&rows[usize::from(input)]) {
                *sum += Lanes::from_array(weights);
            }
        }
        sums
    }

    /// The stored weights of one head.
    pub fn head<const N: usize>(&self, head: usize) -> [Lanes; N] {
        self.add_present([Lanes::ZERO; N], [(self.architecture.inputs + head) as u16].into_iter())
    }

    /// What a [`head`](Self::head) makes of `units`, times both of the architecture's scales.
    #[inline]
    pub fn read_units<const N: usize>(units: &[Lanes; N], head: &[Lanes; N]) -> i32 {
        units
            .iter()
            .zip(head)
            .map(|(unit, &weights)| unit.dot(weights))
            .fold(i32x8::ZERO, Add::add)
            .reduce_add()
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.architecture.fmt(f)
    }
}
