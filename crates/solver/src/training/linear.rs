//! Gradient descent on the linear network, with the loss that `fit.rs` describes.

use super::examples::linear_example;
use super::random::Random;
use super::samples::Sample;
use crate::network::linear::{COUNT, SCALE};

/// Fits the linear network to the samples in `data`, and returns the contents of its file.
pub fn fit_linear(data: &[u8], epochs: usize) -> Vec<u8> {
    let examples: Vec<_> =
        data.as_chunks().0.iter().filter_map(|bytes| linear_example(&Sample::from_bytes(bytes)?)).collect();
    let (mut weights, mut squares, mut random) = ([0.0_f32; COUNT], [1.0_f32; COUNT], Random(1));
    for _ in 0..epochs * examples.len() {
        let example = &examples[random.below(examples.len() as u64) as usize];
        let moves = || {
            example
                .moves
                .chunks(example.moves.len() / example.costs.len())
                .map(|rows| rows.iter().map(|&row| usize::from(row)))
        };
        let odds: Vec<_> = moves().map(|rows| rows.map(|row| weights[row]).sum::<f32>().exp()).collect();
        let earned: Vec<_> = odds.iter().zip(&example.costs).map(|(odds, cost)| odds / cost).collect();
        let (all_odds, all_earned) = (odds.iter().sum::<f32>(), earned.iter().sum::<f32>());
        for (index, rows) in moves().enumerate() {
            let slope = example.importance * (odds[index] / all_odds - earned[index] / all_earned);
            for row in rows {
                // AdaGrad, so that rare weights move as far as common ones.
                squares[row] += slope * slope;
                weights[row] -= 0.1 * slope / squares[row].sqrt();
            }
        }
    }
    weights.map(|weight| (weight * SCALE as f32).round() as i8 as u8).to_vec()
}
