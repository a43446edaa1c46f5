//! Millions of random games, many side by side in the widest vectors that the processor has.

mod batch;
mod lanes;

use parlour_core::{Rng, Tally};

use self::batch::Batches;
use crate::board::Board;

type Kernel = fn(&mut Batches, u64);

/// Plays `games` uniformly random games from `start`, which is not finished.
pub(crate) fn simulate(start: &Board, games: u64, rng: &mut Rng) -> Tally {
    let mut batches = Batches::new(start, rng);
    kernels()[0](&mut batches, games);
    let mut tally = batches.into_tally();
    tally.in_order = tally.outcomes.clone();
    tally.in_order.wins.rotate_left(start.mover().index());
    tally
}

/// The builds of [`Batches::play`] that this processor can run, fastest first.
fn kernels() -> Vec<Kernel> {
    let mut kernels: Vec<Kernel> = Vec::new();
    #[cfg(target_arch = "x86_64")]
    kernels.extend(x86::kernels());
    kernels.push(Batches::play);
    kernels
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "calling code that is built for instructions chosen at run time")]
mod x86 {
    use super::{Batches, Kernel};

    #[target_feature(enable = "avx512f,popcnt")]
    fn with_avx512(batches: &mut Batches, games: u64) {
        batches.play(games);
    }

    #[target_feature(enable = "avx2,popcnt")]
    fn with_avx2(batches: &mut Batches, games: u64) {
        batches.play(games);
    }

    pub(super) fn kernels() -> Vec<Kernel> {
        let mut kernels: Vec<Kernel> = Vec::new();
        if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has both features, which is all that the function asks.
            kernels.push(|batches, games| unsafe { with_avx512(batches, games) });
        }
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has both features, which is all that the function asks.
            kernels.push(|batches, games| unsafe { with_avx2(batches, games) });
        }
        kernels
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Shape;

    #[test]
    fn every_kernel_gives_the_same_tally() {
        for shape in [Shape::STANDARD, Shape { width: 16, height: 16, connect: 5 }] {
            let tally_by = |kernel: Kernel| {
                let mut batches = Batches::new(&Board::new(shape), &mut Rng::new(3));
                kernel(&mut batches, 1300);
                batches.into_tally()
            };
            let portable = tally_by(Batches::play);
            assert_eq!(portable.outcomes.games(), 1300);
            for kernel in kernels() {
                assert_eq!(tally_by(kernel), portable);
            }
        }
    }
}
