//! Gradient descent on a network.
//!
//! The loss is `−ln Σ p · best / cost` over a node's moves, where `p` is the softmax of the network's
//! outputs. It is 0 when all weight is on the cheapest move, and it forgives moves that are nearly as cheap.

use super::examples::{Example, Network};
use super::random::Random;
use super::samples::Sample;
use crate::geometry::MAX_WIDTH;
use crate::network::{HIDDEN, Hidden};

type Row = [f32; HIDDEN];

const BATCH: usize = 1024;
/// One example in this many is kept out of the fit, to judge it by.
const HELD_OUT: usize = 16;

fn add(sum: &mut Row, row: &Row, factor: f32) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}

fn sum(start: Row, rows: &[Row], features: &[u16]) -> Row {
    features.iter().fold(start, |mut sum, &feature| {
        add(&mut sum, &rows[usize::from(feature)], 1.0);
        sum
    })
}

/// Adds the gradient of the loss on `example`. Returns the log of how much dearer than the best move the
/// network's choice is.
fn learn(rows: &[Row], example: &Example, gradient: &mut [Row]) -> f32 {
    let (costs, base) = (&example.costs, sum([0.0; HIDDEN], rows, &example.features));
    let moves = || {
        let moves = example.moves.chunks(example.moves.len() / costs.len()).filter_map(<[u16]>::split_last);
        moves.map(|(&output, features)| (features, usize::from(output))).enumerate()
    };
    let (mut hidden, mut outputs) = ([[0.0; HIDDEN]; MAX_WIDTH], [f32::MIN; MAX_WIDTH]);
    for (index, (features, output)) in moves() {
        hidden[index] = sum(base, rows, features).map(|unit| unit.max(0.0));
        outputs[index] = hidden[index].iter().zip(&rows[output]).map(|(unit, weight)| unit * weight).sum();
    }

    let choice = (0..costs.len()).max_by(|&a, &b| outputs[a].total_cmp(&outputs[b])).unwrap_or(0);
    let best = costs.iter().copied().fold(f32::MAX, f32::min);
    let odds = outputs
        .map(|output| if output > outputs[choice] - 30.0 { (output - outputs[choice]).exp() } else { 0.0 });
    let earned = |index: usize| odds[index] * best / costs[index];
    let (all_odds, all_earned) = (odds.iter().sum::<f32>(), (0..costs.len()).map(earned).sum::<f32>());

    let mut base_gradient = [0.0; HIDDEN];
    for (index, (features, output)) in moves() {
        let slope = example.importance * (odds[index] / all_odds - earned(index) / all_earned);
        add(&mut gradient[output], &hidden[index], slope);
        let active =
            std::array::from_fn(
                |unit| if hidden[index][unit] > 0.0 { slope * rows[output][unit] } else { 0.0 },
            );
        for &feature in features {
            add(&mut gradient[usize::from(feature)], &active, 1.0);
        }
        add(&mut base_gradient, &active, 1.0);
    }
    for &feature in &example.features {
        add(&mut gradient[usize::from(feature)], &base_gradient, 1.0);
    }
    (costs[choice] / best).ln()
}

/// The `AdamW` optimiser.
struct Optimiser {
    weights: Vec<Row>,
    /// For each weight, the running means of its gradient and of the square of that.
    moments: Vec<[Row; 2]>,
    decays: Vec<f32>,
    parts: Vec<(usize, usize)>,
}

impl Optimiser {
    fn new(network: Network, random: &mut Random) -> Self {
        let mut noise =
            |size: f32| -> Row { std::array::from_fn(|_| size * (random.below(2001) as f32 / 1000.0 - 1.0)) };
        let parts = network.parts();
        let rows = parts.iter().map(|&(_, part)| part + 1).fold(network.outputs().end, usize::max);
        let (mut weights, mut decays) = ((0..rows).map(|_| noise(0.1)).collect::<Vec<_>>(), vec![0.1; rows]);
        weights[network.outputs()].fill(noise(0.3));
        for &(whole, _) in &parts {
            // This row is held close to 0, so it learns only what its parts cannot.
            (weights[whole], decays[whole]) = ([0.0; HIDDEN], 1.5);
        }
        Self { moments: vec![[[0.0; HIDDEN]; 2]; rows], weights, decays, parts }
    }

    /// The rows that the search uses.
    fn merged(&self) -> Vec<Row> {
        let mut rows = self.weights.clone();
        for &(whole, part) in &self.parts {
            add(&mut rows[whole], &self.weights[part], 1.0);
        }
        rows
    }

    fn step(&mut self, gradient: &mut [Row], rate: f32) {
        for &(whole, part) in &self.parts {
            let slopes = gradient[whole];
            add(&mut gradient[part], &slopes, 1.0);
        }
        for (row, (weights, [means, squares])) in self.weights.iter_mut().zip(&mut self.moments).enumerate() {
            let (slopes, decay) = (gradient[row], self.decays[row]);
            for unit in 0..HIDDEN {
                // The tiny terms keep unused weights out of the slow denormal range.
                means[unit] = 0.9 * means[unit] + 0.1 * slopes[unit] + 1e-20;
                squares[unit] = 0.995 * squares[unit] + 0.005 * slopes[unit] * slopes[unit] + 1e-20;
                weights[unit] -= rate * (means[unit] / (squares[unit].sqrt() + 0.01) + decay * weights[unit]);
            }
        }
    }
}

/// Fits `network` to the samples in `data`, and returns the contents of its file. After each epoch, `report`
/// is given the factor by which its choices are dearer than the best moves, on samples that it has not seen.
pub fn fit(network: Network, data: &[u8], epochs: usize, mut report: impl FnMut(f64)) -> Vec<u8> {
    let samples = data.as_chunks().0.iter().filter_map(Sample::from_bytes);
    let mut examples: Vec<_> = samples.flat_map(|sample| network.examples(sample)).flatten().collect();
    let unseen = examples.split_off(examples.len() - examples.len() / HELD_OUT);
    let mut random = Random(1);
    let mut optimiser = Optimiser::new(network, &mut random);
    let batches = examples.len().div_ceil(BATCH);
    let pass = |rows: Vec<Row>, examples: &[Example]| {
        let mut gradient = vec![[0.0; HIDDEN]; rows.len()];
        (
            examples.iter().map(|example| f64::from(learn(&rows, example, &mut gradient))).sum::<f64>(),
            gradient,
        )
    };
    for epoch in 0..epochs {
        for last in 1..examples.len() {
            examples.swap(last, random.below(last as u64 + 1) as usize);
        }
        for (number, batch) in examples.chunks(BATCH).enumerate() {
            let (step, (_, mut gradient)) =
                ((epoch * batches + number) as f32, pass(optimiser.merged(), batch));
            optimiser.step(&mut gradient, 0.01 * (step / 100.0).min(1.0 - step / (epochs * batches) as f32));
        }
        report((pass(optimiser.merged(), &unseen).0 / unseen.len() as f64).exp());
    }
    let mut rows = optimiser.merged();
    rows.truncate(network.outputs().end);
    // Rows that no example touched would be noise, which does not compress.
    let mut is_used = vec![false; rows.len()];
    for &(whole, _) in &optimiser.parts {
        is_used[whole] = true;
    }
    for example in &examples {
        example.features.iter().chain(&example.moves).for_each(|&row| is_used[usize::from(row)] = true);
    }
    let rows =
        rows.into_iter().zip(is_used).flat_map(|(row, is_used)| if is_used { row } else { [0.0; HIDDEN] });
    rows.map(|weight| (weight * Hidden::SCALE as f32).round() as i8 as u8).collect()
}
