//! Statistics over many uniformly random games: has the first player an advantage, and how long is a game?
//!
//! ```
//! use parlour_arena::simulation::Simulation;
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
use std::time::{Duration, Instant};

use parlour_catalog::AnyTable;
use parlour_core::{Rng, Stop, Tally};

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
    /// `games` games, up to [`MAX_GAMES`], on one thread.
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
        let (sender, tallies) = mpsc::sync_channel(self.threads);
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.threads) {
                let next_batch = &next_batch;
                let work = move || self.work(start, next_batch, stop, |tally| drop(sender.send(tally)));
                // If the system has no more threads to give, fewer will do.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            let mut reported = Instant::now();
            for tally in tallies {
                total.merge(&tally);
                if reported.elapsed() >= REPORT_INTERVAL {
                    progress(&Statistics::of(&total));
                    reported = Instant::now();
                }
            }
        });
        // Nothing is left here, unless no thread could be started.
        self.work(start, &next_batch, stop, |tally| total.merge(&tally));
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
