//! Gradient descent on the network.
//!
//! The loss is `−ln Σ p · best / cost` over a node's moves, where `p` is the softmax of the network's
//! outputs. It is 0 when all weight is on the cheapest move, and it forgives moves that are nearly as cheap.

use super::random::Random;
use super::samples::{Sample, rarity};
use crate::children::{Children, Indices};
use crate::network::{CELLS, COLUMNS, HIDDEN, OUTPUTS, ROWS, move_features, node_features};
use crate::shape::Standard;

type Row = [f32; HIDDEN];

const BATCH: usize = 1024;
/// The integer weights count in these parts of 1.
const SCALE: f32 = 256.0;
/// Rows for the first player's tokens, the second player's and the playable cells. They exist only here: a
/// column's row is its own plus those of its cells, so that rare columns learn from common ones.
const CELL_ROWS: usize = ROWS;

fn add(sum: &mut Row, row: &Row, factor: f32) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}

/// Each column row, with each of the cell rows that it includes.
fn column_parts() -> impl Iterator<Item = (usize, usize)> {
    (0..7).flat_map(|column| (1..128_usize).map(move |key| (column, key))).flat_map(|(column, key)| {
        let height = key.ilog2() as usize;
        Indices((2_u64 << height) - 1).map(move |row| {
            let plane = if row == height { 2 } else { 1 - (key >> row & 1) };
            (COLUMNS + column * 128 + key, CELL_ROWS + plane * CELLS + 7 * column + row)
        })
    })
}

/// The rows that the search uses.
fn merged(weights: &[Row]) -> Vec<Row> {
    let mut rows = weights[..ROWS].to_vec();
    for (column, cell) in column_parts() {
        add(&mut rows[column], &weights[cell], 1.0);
    }
    rows
}

/// Adds the gradient of the loss on `sample`. Returns the log of how much dearer than the best move the
/// network's choice is.
fn learn(rows: &[Row], sample: &Sample, gradient: &mut [Row]) -> f32 {
    let (node, costs) = (&sample.node, sample.costs());
    let open = (0..costs.len()).filter(|&index| costs[index] > 0);
    let mut children = Children::<Standard>::new();
    let _ = children.expand::<u64>(&Standard, node, sample.target);
    let shared = node_features(node, sample.target);
    let mut base = [0.0; HIDDEN];
    for feature in shared {
        add(&mut base, &rows[feature], 1.0);
    }
    let (mut hidden, mut outputs) = ([base; 7], [f32::MIN; 7]);
    for index in open.clone() {
        let (features, output) = move_features(node, &children, index, sample.target);
        for feature in features {
            add(&mut hidden[index], &rows[feature], 1.0);
        }
        hidden[index] = hidden[index].map(|unit| unit.max(0.0));
        outputs[index] = hidden[index].iter().zip(&rows[output]).map(|(unit, weight)| unit * weight).sum();
    }

    let choice = (0..7).max_by(|&a, &b| outputs[a].total_cmp(&outputs[b])).unwrap_or(0);
    let best = open.clone().map(|index| costs[index]).min().unwrap_or(1) as f32;
    let odds = outputs.map(|output| (output - outputs[choice]).exp());
    let earned: [f32; 7] =
        std::array::from_fn(|index| odds[index] * best / sample.costs[index].max(1) as f32);
    let (all_odds, all_earned) = (odds.iter().sum::<f32>(), earned.iter().sum::<f32>());
    // The nodes at stake, damped: at their full weight the few largest samples would drown the rest.
    let log_cost =
        open.clone().map(|index| (costs[index] as f32).ln()).sum::<f32>() / open.clone().count() as f32;
    let importance = (log_cost.exp() * rarity(node.ply) as f32 / 64.0).powf(0.3);

    let mut base_gradient = [0.0; HIDDEN];
    for index in open.clone() {
        let (features, output) = move_features(node, &children, index, sample.target);
        let slope = importance * (odds[index] / all_odds - earned[index] / all_earned);
        add(&mut gradient[output], &hidden[index], slope);
        let active =
            std::array::from_fn(|unit| if hidden[index][unit] > 0.0 { rows[output][unit] } else { 0.0 });
        for feature in features {
            add(&mut gradient[feature], &active, slope);
        }
        add(&mut base_gradient, &active, slope);
    }
    for feature in shared {
        add(&mut gradient[feature], &base_gradient, 1.0);
    }
    (costs[choice] as f32 / best).ln()
}

/// The `AdamW` optimiser.
struct Optimiser {
    weights: Vec<Row>,
    /// For each weight, the running means of its gradient and of the square of that.
    moments: Vec<(f32, f32)>,
}

impl Optimiser {
    fn new(random: &mut Random) -> Self {
        let mut noise =
            |size: f32| -> Row { std::array::from_fn(|_| size * (random.below(2001) as f32 / 1000.0 - 1.0)) };
        let mut weights: Vec<_> =
            (0..ROWS + 3 * CELLS).map(|row| noise(if row < 7 * 128 { 0.0 } else { 0.1 })).collect();
        weights[OUTPUTS..ROWS].fill(noise(0.3));
        Self { moments: vec![(0.0, 0.0); weights.len() * HIDDEN], weights }
    }

    fn step(&mut self, gradient: &mut [Row], rate: f32) {
        for (column, cell) in column_parts() {
            let part = gradient[column];
            add(&mut gradient[cell], &part, 1.0);
        }
        let weights = self.weights.as_flattened_mut().iter_mut().zip(&mut self.moments);
        for (at, ((weight, (mean, square)), slope)) in weights.zip(gradient.as_flattened()).enumerate() {
            // The tiny terms keep unused weights out of the slow denormal range.
            *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
            *square = 0.995 * *square + 0.005 * slope * slope + 1e-20;
            // A column's own row is held close to 0, so it learns only what its cells cannot.
            let decay = if at < 7 * 128 * HIDDEN { 1.5 } else { 0.02 };
            *weight -= rate * (*mean / (square.sqrt() + 0.01) + decay * *weight);
        }
    }
}

/// Fits a network to the samples in `data`, and returns the contents of its file. After each epoch,
/// `report` is given the factor by which the network's choices were dearer than the best moves.
pub fn fit(data: &[u8], epochs: usize, mut report: impl FnMut(f64)) -> Vec<u8> {
    let samples = data.as_chunks().0.iter().filter_map(Sample::from_bytes);
    let mut samples: Vec<_> =
        samples.flat_map(|sample| [Some(sample), sample.mirrored()]).flatten().collect();
    let mut random = Random(1);
    let mut optimiser = Optimiser::new(&mut random);
    let batches = samples.len().div_ceil(BATCH);
    for epoch in 0..epochs {
        for last in 1..samples.len() {
            samples.swap(last, random.below(last as u64 + 1) as usize);
        }
        let mut regret = 0.0;
        for (number, batch) in samples.chunks(BATCH).enumerate() {
            let rows = merged(&optimiser.weights);
            let mut gradient = vec![[0.0; HIDDEN]; optimiser.weights.len()];
            regret += f64::from(batch.iter().map(|sample| learn(&rows, sample, &mut gradient)).sum::<f32>());
            let step = (epoch * batches + number) as f32;
            optimiser.step(&mut gradient, 0.01 * (step / 100.0).min(1.0 - step / (epochs * batches) as f32));
        }
        report((regret / samples.len() as f64).exp());
    }
    let rows = merged(&optimiser.weights);
    rows.as_flattened().iter().flat_map(|weight| ((weight * SCALE).round() as i16).to_le_bytes()).collect()
}
