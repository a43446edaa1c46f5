//! Makes the weights of the move-ordering network, from searches of random openings.

mod fit;
mod samples;

use std::io::{self, Write};

pub use fit::fit;

/// Writes at least `count` samples, from the openings that `seed` picks.
pub fn write_samples(seed: u64, count: usize, out: &mut impl Write) -> io::Result<()> {
    let (mut random, mut written) = (Random(seed), 0);
    while written < count {
        for sample in samples::from_opening(&mut random) {
            out.write_all(&sample.to_bytes())?;
            written += 1;
        }
    }
    Ok(())
}

/// A linear congruential generator, which is plenty for shuffling.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((self.0 >> 32) * bound) >> 32
    }
}
