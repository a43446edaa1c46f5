//! Statistics over many uniformly random games: has the first player an advantage, and how long is a game?
//!
//! ```
//! use parlour_simulation::Simulation;
//! use parlour_core::{Options, Stop};
//!
//! let start = parlour_catalog::game("four")?.table(&Options::default(), 0)?;
//! let statistics = Simulation::new(1000, 7).run(&*start, &Stop::default(), |_so_far| {});
//! assert!(statistics.wins[0] > statistics.wins[1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod statistics;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use parlour_catalog::AnyTable;
use parlour_core::{Rng, Stop, Tally};
use web_time::Instant;

pub use statistics::{Bar, Opening, Share, Statistics};

/// The most games in one simulation.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// A number of random games from one seed. The result is the same on any number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Simulation {
    games: u64,
    seed: u64,
    threads: usize,
}

impl Simulation {
    /// `games` games, up to [`MAX_GAMES`], on the calling thread.
    pub fn new(games: u64, seed: u64) -> Self {
        Self { games: games.min(MAX_GAMES), seed, threads: 1 }
    }

    /// The same games on `threads` threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Plays the games from `start`, or those until `stop`. `progress` gets the statistics so far, about ten
    /// times a second, on the calling thread.
    pub fn run(
        &self,
        start: &dyn AnyTable,
        stop: &Stop,
        mut progress: impl FnMut(&Statistics),
    ) -> Statistics {
        let next_batch = AtomicU64::new(0);
        let mut total = Tally::new(start.seats());
        let mut reported = Instant::now();
        let mut count = |tally: Tally| {
            total.merge(&tally);
            if reported.elapsed() >= REPORT_INTERVAL {
                progress(&Statistics::of(&total));
                reported = Instant::now();
            }
        };
        if self.threads > 1 {
            let (sender, tallies) = mpsc::sync_channel(self.threads);
            std::thread::scope(|scope| {
                for sender in std::iter::repeat_n(sender, self.threads) {
                    let next_batch = &next_batch;
                    let work = move || self.work(start, next_batch, stop, |tally| drop(sender.send(tally)));
                    // If the system has no more threads to give, fewer will do.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, work);
                }
                tallies.into_iter().for_each(&mut count);
            });
        }
        // This plays every game when no thread was asked for or could be started, and otherwise none.
        self.work(start, &next_batch, stop, count);
        Statistics::of(&total)
    }

    /// Plays batches until none is left. Each has a random stream of its own, so who plays it does not matter.
    fn work(&self, start: &dyn AnyTable, next_batch: &AtomicU64, stop: &Stop, mut report: impl FnMut(Tally)) {
        let size = start.simulation_batch();
        let (mut unsent, mut sent_at) = (Tally::new(start.seats()), Instant::now());
        loop {
            let batch = next_batch.fetch_add(1, Ordering::Relaxed);
            let games = if stop.is_raised() { 0 } else { self.games.saturating_sub(batch * size).min(size) };
            unsent.merge(&start.simulate(games, &mut Rng::stream(self.seed, batch)));
            if games == 0 || sent_at.elapsed() >= REPORT_INTERVAL / 2 {
                report(std::mem::replace(&mut unsent, Tally::new(start.seats())));
                if games == 0 {
                    return;
                }
                sent_at = Instant::now();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Options;

    use super::*;

    fn start() -> Box<dyn AnyTable> {
        parlour_catalog::game("four").unwrap().table(&Options::default(), 0).unwrap()
    }

    #[test]
    fn the_calling_thread_alone_gets_the_result_of_many_threads() {
        let simulation = Simulation::new(3 * start().simulation_batch() + 5, 7);
        let [alone, shared] =
            [1, 3].map(|threads| simulation.with_threads(threads).run(&*start(), &Stop::default(), |_| {}));
        assert_eq!(alone.games, simulation.games);
        assert_eq!(alone, shared);
    }

    #[test]
    fn the_calling_thread_alone_reports_progress_and_can_be_stopped() {
        let stop = Stop::default();
        let statistics = Simulation::new(MAX_GAMES, 7).run(&*start(), &stop, |_| stop.raise());
        assert!((1..MAX_GAMES).contains(&statistics.games));
    }
}
