//! Learns `hard`'s weights by self-play, and compares sets of weights.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use parlour_chickapig::tuning::{Learner, Weights, duel};
use parlour_core::{Seat, Winners};

/// Learns the weights of Chickapig's `hard` by self-play, and compares sets of weights.
#[derive(Parser)]
enum Command {
    /// Learn by self-play, and write the weights to OUT
    Learn {
        out: PathBuf,
        /// Weights to start from, in place of untrained ones
        #[arg(long)]
        from: Option<PathBuf>,
        /// Games to play
        #[arg(long, default_value_t = 2000)]
        games: u32,
        /// Positions kept at each move of a turn
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
        width: u16,
        /// The first learning rate; it falls to a tenth
        #[arg(long, default_value_t = 2.0)]
        rate: f64,
        /// Seed of the dice
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Print the score of NEW against OLD
    Compare {
        new: PathBuf,
        old: PathBuf,
        /// Pairs of games, with the same dice and the seats turned
        #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
        pairs: u32,
        /// Positions that NEW and OLD may evaluate in a turn
        #[arg(long, num_args = 2, default_values_t = [2000, 2000])]
        nodes: Vec<u64>,
        /// Seed of the first pair's dice
        #[arg(long, default_value_t = 1_000_000)]
        seed: u32,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Learn { out, from, games, width, rate, seed } => {
            let weights = from.map_or_else(|| Ok(Weights::untrained(seed)), |path| read(&path))?;
            let (mut learner, mut summary) = (Learner::new(&weights, seed), Summary::default());
            for game in 1..=games {
                let rate = rate * 0.1_f64.powf(f64::from(game) / f64::from(games));
                summary.add(learner.practise(width.into(), rate), Seat::FIRST);
                if game % 500 == 0 || game == games {
                    std::mem::take(&mut summary).print("seat 1");
                    fs::write(&out, learner.weights().to_bytes())?;
                }
            }
        }
        Command::Compare { new, old, pairs, nodes, seed } => {
            let (new, old) = ((&read(&new)?, nodes[0]), (&read(&old)?, nodes[1]));
            let mut summary = Summary::default();
            for seed in (u64::from(seed)..).take(pairs as usize) {
                summary.add(duel([new, old], seed), Seat::FIRST);
                summary.add(duel([old, new], seed), Seat::SECOND);
            }
            summary.print("the new weights");
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Weights, String> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Weights::read(&bytes).ok_or_else(|| format!("{} does not hold a set of weights", path.display()))
}

#[derive(Default)]
struct Summary {
    games: usize,
    stalls: usize,
    turns: usize,
    points: f64,
}

impl Summary {
    fn add(&mut self, (winners, turns): (Winners, usize), seat: Seat) {
        self.games += 1;
        self.stalls += usize::from(winners == Winners::DRAW);
        self.turns += turns;
        self.points += winners.share(seat, 2);
    }

    fn print(&self, who: &str) {
        let Self { games, stalls, turns, points } = *self;
        let percent = 100.0 * points / games as f64;
        println!("{games} games: {percent:.1}% for {who}, {stalls} stalls, {} turns a game", turns / games);
    }
}
