//! Rows of weights, and the arithmetic on them.

/// The weights in a row: one cache line.
pub(crate) const HIDDEN: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i16; HIDDEN]);

/// The rows in a file that has a signed byte for each weight.
pub(crate) const fn rows<const N: usize>(file: &[u8]) -> [Row; N] {
    let mut rows = [Row([0; HIDDEN]); N];
    let mut at = 0;
    while at < file.len() {
        rows[at / HIDDEN].0[at % HIDDEN] = file[at] as i8 as i16;
        at += 1;
    }
    rows
}

/// The step of a network for which a kernel may have instructions of its own.
pub(crate) trait Inference {
    /// The last layer: the dot product of `weights` with the positive ones among `units`.
    /// On its own the loop is vectorised; inlined, it often is not.
    #[inline(never)]
    fn activate(units: &[i16; HIDDEN], weights: &[i16; HIDDEN]) -> i32 {
        let mut sum = 0_i32;
        for (&unit, &weight) in units.iter().zip(weights) {
            sum = sum.wrapping_add(i32::from(unit.max(0)) * i32::from(weight));
        }
        sum
    }
}

/// A sum of rows.
#[derive(Clone, Copy)]
pub(crate) struct Hidden([i16; HIDDEN]);

impl Hidden {
    /// The weights in a file count in these parts of 1, so that they fill a byte.
    pub(crate) const SCALE: i32 = 32;
    pub(crate) const ZERO: Self = Self([0; HIDDEN]);

    #[inline(always)]
    pub(crate) fn plus<const N: usize>(mut self, weights: &[Row], features: [usize; N]) -> Self {
        for feature in features {
            for (unit, &weight) in self.0.iter_mut().zip(&weights[feature].0) {
                *unit = unit.wrapping_add(weight);
            }
        }
        self
    }

    #[inline(always)]
    pub(crate) fn output<K: Inference>(self, row: &Row) -> i32 {
        K::activate(&self.0, &row.0)
    }
}
