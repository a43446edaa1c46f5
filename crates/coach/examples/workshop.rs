//! Makes the coach's data files from self-play. See `docs/coach.md`.

use std::error::Error;
use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use parlour_coach::workshop::{self, Workshop};

/// The most that a tenth's forecasts may be off.
const TOLERANCE: f64 = 0.05;

#[derive(Parser)]
enum Job {
    /// Fit the winning chances, and write the game's weights.txt
    Fit {
        game: String,
        #[arg(long, default_value_t = 1000)]
        games: u64,
    },
    /// Check the chances that a review shows against the results of other games
    Check {
        game: String,
        #[arg(long, default_value_t = 2000)]
        games: u64,
        /// Look at one turn in this many
        #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
        every: u16,
    },
    /// Add puzzles to the game's puzzles.txt
    Mine {
        game: String,
        /// How many of each grade
        #[arg(long)]
        count: usize,
        /// The seed of the first game; a second run needs games of its own
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

fn data_file(workshop: &Workshop, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(workshop.game).join(name)
}

fn check(workshop: &Workshop, games: u64, every: usize) -> ExitCode {
    let tenths = (workshop.check)(games, every);
    println!("forecasts  promised    won");
    for tenth in tenths {
        println!("{:>9}  {:>7.1}%  {:>4.1}%", tenth.forecasts, 100.0 * tenth.promised, 100.0 * tenth.won);
    }
    let worst = tenths.iter().map(|tenth| (tenth.promised - tenth.won).abs()).fold(0.0, f64::max);
    println!("worst tenth: {:.1} points off", 100.0 * worst);
    if worst <= TOLERANCE { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    match Job::parse() {
        Job::Fit { game, games } => {
            let workshop = workshop::of(&game)?;
            fs::write(data_file(&workshop, "weights.txt"), (workshop.fit)(games))?;
        }
        Job::Check { game, games, every } => return Ok(check(&workshop::of(&game)?, games, every.into())),
        Job::Mine { game, count, seed } => {
            let workshop = workshop::of(&game)?;
            let mut bank = OpenOptions::new().append(true).open(data_file(&workshop, "puzzles.txt"))?;
            (workshop.mine)(count, seed, &mut bank)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
