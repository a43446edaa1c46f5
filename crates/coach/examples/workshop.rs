//! Makes the coach's data files from self-play. See `docs/coach.md`.

use std::error::Error;
use std::fs::{self, OpenOptions};

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use parlour_coach::workshop::Workshop;

/// The most that a tenth's forecasts may be off.
const TOLERANCE: f64 = 0.05;

#[derive(Parser)]
enum Job {
    /// Fit the winning chances, write the game's weights.txt, and check them on other games
    Calibrate {
        game: String,
        #[arg(long, default_value_t = 1000)]
        fit: u64,
        #[arg(long, default_value_t = 2000)]
        check: u64,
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
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(workshop.game()).join(name)
}

fn calibrate(workshop: &Workshop, fit: u64, check: u64) -> Result<ExitCode, Box<dyn Error>> {
    let calibration = workshop.calibrate(fit, check);
    fs::write(data_file(workshop, "weights.txt"), &calibration.weights)?;
    println!("weights: {}forecasts  promised    won", calibration.weights);
    for tenth in calibration.tenths {
        println!("{:>9}  {:>7.1}%  {:>4.1}%", tenth.forecasts, 100.0 * tenth.promised, 100.0 * tenth.won);
    }
    let worst = calibration.tenths.iter().map(|tenth| (tenth.promised - tenth.won).abs()).fold(0.0, f64::max);
    println!("worst tenth: {:.1} points off", 100.0 * worst);
    Ok(if worst <= TOLERANCE { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    match Job::parse() {
        Job::Calibrate { game, fit, check } => calibrate(&Workshop::of(&game)?, fit, check),
        Job::Mine { game, count, seed } => {
            let workshop = Workshop::of(&game)?;
            let mut bank = OpenOptions::new().append(true).open(data_file(&workshop, "puzzles.txt"))?;
            workshop.mine(count, seed, &mut bank)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
