//! Tunes the evaluation's weights by self-play, and prints them for `src/opponents/weights.rs`.
//!
//! `cargo run --release -p parlour-qwirkle --features tuning --example tune -- PAIRS [KEY=VALUE...]`
//!
//! Each step nudges every weight up or down at random, plays the result against its mirror image from both
//! seats, and moves towards the one that led (simultaneous perturbation stochastic approximation).

use std::error::Error;

use parlour_core::{Game, Options, Rng};
use parlour_qwirkle::{Qwirkle, tuning};

/// Far from the small seeds that matches are measured on.
const SEED: u64 = 0x7E57_AB1E_5EED;
/// How far a weight moves, in nudges, for each point of lead, at the start.
const LEARNING_RATE: f32 = 0.0004;

/// How much of a change in this weight it takes to change some choices.
fn nudge_for(feature: &str) -> f32 {
    match feature {
        "OpenLength" | "UndoExposed" | "Undone" => 0.2,
        "Spent" | "SetOfTwo" | "LastCopy" | "ThreeReserved" => 0.4,
        "FiveExposed" | "FiveReserved" | "FourExposed" | "SetOfFive" | "Swap" | "DoubleExposed"
        | "WildExposed" => 2.0,
        _ => 0.8,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let pairs: u64 =
        arguments.next().and_then(|count| count.parse().ok()).ok_or("usage: tune PAIRS [KEY=VALUE...]")?;
    let options = Options::parse(arguments)?;
    let start = Qwirkle::new(&options)?;
    let (names, mut weights): (Vec<_>, Vec<_>) = tuning::weights(&start).into_iter().unzip();
    // A point is worth about three times as much when only tiles score.
    let scale = if options.get("scoring") == Some("tiles") { 3.0 } else { 1.0 };

    let mut rng = Rng::new(SEED);
    for pair in 0..pairs {
        let nudges: Vec<f32> =
            names.iter().map(|name| rng.pick(&[-1.0, 1.0]) * nudge_for(name) / scale).collect();
        let shifted =
            |sign: f32| weights.iter().zip(&nudges).map(|(w, nudge)| w + sign * nudge).collect::<Vec<_>>();
        let (up, down) = (shifted(1.0), shifted(-1.0));
        let lead =
            |first, second| tuning::lead_in_one_game(&start, first, second, &mut Rng::stream(SEED, pair + 1));
        let advantage = (lead(&up, &down) - lead(&down, &up)) as f32 * scale;
        let rate = LEARNING_RATE * (1.0 - pair as f32 / pairs as f32).powi(2);
        weights.iter_mut().zip(&nudges).for_each(|(weight, nudge)| *weight += rate * advantage * nudge);
    }
    for (name, weight) in names.iter().zip(weights) {
        println!("{name}: {weight:.2}");
    }
    Ok(())
}
