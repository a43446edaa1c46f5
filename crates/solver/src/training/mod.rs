//! Makes the weights of the move-ordering networks, from searches of random openings.

mod examples;
mod fit;
mod linear;
mod random;
mod samples;
mod sampling;

use std::io::{self, Write};

pub use examples::Network;
pub use fit::fit;
pub use linear::fit_linear;
use random::Random;

use crate::geometry::Geometry;
use crate::shape::{Layout, Standard};

/// Writes at least `count` samples, from openings that `seed` picks on each of `boards` in turn.
pub fn write_samples(boards: &[Geometry], seed: u64, count: usize, out: &mut impl Write) -> io::Result<()> {
    let (mut random, mut written) = (Random(seed), 0);
    for &geometry in boards.iter().cycle() {
        let samples = match geometry.bits() {
            _ if geometry == Geometry::STANDARD => sampling::from_opening(Standard, &mut random),
            ..=54 => sampling::from_opening(Layout::wide(geometry).narrow(), &mut random),
            _ => sampling::from_opening(Layout::wide(geometry), &mut random),
        };
        samples.iter().try_for_each(|sample| out.write_all(&sample.to_bytes()))?;
        written += samples.len();
        if written >= count {
            break;
        }
    }
    Ok(())
}
