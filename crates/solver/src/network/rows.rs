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

/// The three cells on each side of a window's centre, in one direction.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    step: u32,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "it is the mask for x86's `pext`"))]
    pub(crate) cells: u64,
}

impl Ray {
    /// The bit at the centre of a window.
    pub(crate) const CENTRE: u32 = 31;

    #[inline(always)]
    pub(crate) fn new(step: u32) -> Self {
        let side = 1 | 1 << step | 1 << (2 * step);
        Self { step, cells: side << (Self::CENTRE + step) | side << (Self::CENTRE - 3 * step) }
    }
}

/// The steps of a network for which a kernel may have instructions of its own.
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

    /// The six bits of `window` on `ray`, side by side.
    #[inline(always)]
    fn gather(window: u64, ray: Ray) -> usize {
        let (mut bits, mut rest) = (0, window >> (Ray::CENTRE - 3 * ray.step));
        for nth in 0..6 {
            bits |= (rest & 1) << nth;
            rest >>= if nth == 2 { 2 * ray.step } else { ray.step };
        }
        bits as usize
    }
}

/// A sum of rows.
#[derive(Clone, Copy)]
pub(crate) struct Hidden([i16; HIDDEN]);

impl Hidden {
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
