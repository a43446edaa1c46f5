//! Fits the weights of the evaluation to the results of self-play, by logistic regression.
//!
//! `cargo run --release -p parlour-four --example fit -- GAMES` prints the `WEIGHTS` for `evaluation.rs`.
//! Each round plays with the weights that are compiled in, so a second round can improve on the first.

use std::error::Error;

use parlour_core::{Game, Options, Rng, Seat, Thinking};
use parlour_four::Four;
use parlour_four::analysis::{features, rank_columns};
use parlour_search::Budget;

/// Far from the small seeds that the ladder uses.
const SEED: u64 = 0x7E57_F00D;
const NODES: u64 = 12_000;
const BOARDS: [[&str; 2]; 4] =
    [["width=7", "height=6"], ["width=7", "height=6"], ["width=7", "height=6"], ["width=8", "height=6"]];

/// A position's features, and the first player's result.
type Sample = (Vec<f64>, f64);

fn main() -> Result<(), Box<dyn Error>> {
    let games: u64 = std::env::args().nth(1).map_or(Ok(10_000), |games| games.parse())?;
    let mut samples = Vec::new();
    for (game, board) in (0..games).zip(BOARDS.iter().cycle()) {
        samples.extend(self_play(Four::new(&Options::parse(board)?)?, &mut Rng::stream(SEED, game)));
    }
    let weights = fit(&samples);
    let loss: f64 =
        samples.iter().map(|(features, result)| (chance(&weights, features) - result).powi(2)).sum();
    eprintln!("{} positions, mean squared error {:.4}", samples.len(), loss / samples.len() as f64);
    let rounded: Vec<_> = weights.iter().map(|weight| (1000.0 * weight).round() as i32).collect();
    println!("{:?}", rounded.split_at(rounded.len() / 2));
    Ok(())
}

/// The positions of one game, after a random opening, that the search could not yet prove.
fn self_play(mut state: Four, rng: &mut Rng) -> Vec<Sample> {
    let random_moves = 2 + rng.below(12);
    let mut positions = Vec::new();
    let winners = loop {
        if let Some(winners) = state.winners() {
            break winners;
        }
        let scene = state.scene(None);
        if scene.moves() < random_moves {
            state.play(state.random_action(rng, &mut Vec::new()));
            continue;
        }
        let (best, value) = rank_columns(&scene, &mut Budget::new(&Thinking::new(rng.clone()), NODES))[0];
        if value.moves_to_end().is_none_or(|moves| moves > 5) {
            positions.push(features(&scene).into_iter().map(f64::from).collect());
        }
        state.play(best);
    };
    positions.into_iter().map(|features| (features, winners.share(Seat::FIRST, 2))).collect()
}

fn chance(weights: &[f64], features: &[f64]) -> f64 {
    1.0 / (1.0 + (-weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum::<f64>()).exp())
}

/// Stochastic gradient descent with `AdaGrad` steps, since the features differ greatly in scale.
fn fit(samples: &[Sample]) -> Vec<f64> {
    let count = samples[0].0.len();
    let (mut weights, mut squared_gradients) = (vec![0.0; count], vec![1.0; count]);
    let mut rng = Rng::new(SEED);
    for _ in 0..100 * samples.len() {
        let (features, result) = &samples[rng.below(samples.len())];
        let error = chance(&weights, features) - result;
        for ((weight, squared), feature) in weights.iter_mut().zip(&mut squared_gradients).zip(features) {
            *squared += (error * feature).powi(2);
            *weight -= 0.1 * error * feature / squared.sqrt();
        }
    }
    weights
}
