//! Makes the weights of the move-ordering network, from searches of random openings.

mod fit;
mod random;
mod samples;

use std::io::{self, Write};

pub use fit::fit;
use random::Random;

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
