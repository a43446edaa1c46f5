//! Fitting a network to lessons, by stochastic gradient descent over a memory of the latest.

use parlour_core::Rng;

use crate::architecture::{Architecture, Loss, logistic};
use crate::network::Network;

/// How many lessons are kept, and how many there must be to begin.
const MEMORY: usize = 200_000;
const FIRST_LESSONS: usize = 2000;
/// A head's weights meet every lesson, so they take shorter steps than an input's.
const HEAD_RATE: f32 = 0.15;

/// A position, and what some of the heads should have made of it.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The inputs, each with its amount. A network that adds up its units for a board and for the board's
    /// mirror image gets a list for each.
    pub sides: Vec<Vec<(u16, f32)>>,
    /// The right answers.
    pub targets: Vec<Target>,
}

/// What one head should have given.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Which head.
    pub head: usize,
    /// A chance from 0 to 1, or an amount: see [`Loss`].
    pub value: f32,
    /// How much it counts.
    pub weight: f32,
}

impl Lesson {
    /// For a network with one head.
    pub fn new(inputs: impl IntoIterator<Item = (usize, f32)>, value: f32) -> Self {
        let inputs = inputs.into_iter().map(|(input, amount)| (input as u16, amount)).collect();
        Self { sides: vec![inputs], targets: vec![Target { head: 0, value, weight: 1.0 }] }
    }
}

pub(crate) struct Trainer {
    architecture: Architecture,
    weights: Vec<f32>,
    /// For each input, the sum of its squared amounts over all lessons; and their number.
    uses: Vec<f32>,
    lessons: usize,
    memory: Vec<Lesson>,
    /// The squared errors of the first head on new lessons, and their number.
    errors: (f64, u32),
}

fn add(row: &mut [f32], other: &[f32], times: f32) {
    row.iter_mut().zip(other).for_each(|(weight, other)| *weight += other * times);
}

impl Trainer {
    pub(crate) fn new(network: &Network) -> Self {
        let (architecture, weights) = (network.architecture(), network.real().to_vec());
        Self {
            architecture,
            weights,
            uses: vec![0.0; architecture.inputs],
            lessons: 0,
            memory: Vec::new(),
            errors: (0.0, 0),
        }
    }

    pub(crate) fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The root mean square of the errors on new lessons, since the last call.
    pub(crate) fn take_error(&mut self) -> f64 {
        let (sum, count) = std::mem::take(&mut self.errors);
        (sum / f64::from(count.max(1))).sqrt()
    }

    /// Remembers `lesson`, and then revises so many remembered ones at this `rate`.
    pub(crate) fn learn(&mut self, lesson: Lesson, revisions: usize, rate: f32, rng: &mut Rng) {
        for target in lesson.targets.iter().filter(|target| target.head == 0) {
            let error = target.value - self.guess(&self.forward(&lesson).1, 0);
            self.errors = (self.errors.0 + f64::from(error * error), self.errors.1 + 1);
        }
        for &(input, amount) in lesson.sides.iter().flatten() {
            self.uses[usize::from(input)] += amount * amount;
        }
        match self.memory.get_mut(self.lessons % MEMORY) {
            Some(oldest) => *oldest = lesson,
            None => self.memory.push(lesson),
        }
        self.lessons += 1;
        if self.lessons >= FIRST_LESSONS {
            let memory = std::mem::take(&mut self.memory);
            (0..revisions).for_each(|_| self.revise(&memory[rng.below(memory.len())], rate));
            self.memory = memory;
        }
    }

    fn row(&self, row: usize) -> std::ops::Range<usize> {
        row * self.architecture.units..(row + 1) * self.architecture.units
    }

    /// For each side, 1 for each unit that passes its sum on and 0 for the others; and what the units give in all.
    fn forward(&self, lesson: &Lesson) -> (Vec<Vec<f32>>, Vec<f32>) {
        let mut units = vec![0.0; self.architecture.units];
        let gates = lesson.sides.iter().map(|inputs| {
            let mut sums = vec![0.0; units.len()];
            for &(input, amount) in inputs {
                add(&mut sums, &self.weights[self.row(input.into())], amount);
            }
            for (unit, (sum, total)) in sums.iter_mut().zip(&mut units).enumerate() {
                let gate = f32::from(unit < self.architecture.linear_units || *sum > 0.0);
                (*total, *sum) = (*total + gate * *sum, gate);
            }
            sums
        });
        (gates.collect(), units)
    }

    fn guess(&self, units: &[f32], head: usize) -> f32 {
        let weights = &self.weights[self.row(self.architecture.inputs + head)];
        let output: f32 = units.iter().zip(weights).map(|(unit, weight)| unit * weight).sum();
        if self.architecture.loss == Loss::Logistic { logistic(output.into()) as f32 } else { output }
    }

    /// One step. Rare inputs take longer ones, and so do lopsided positions, in which much changes the chance little.
    fn revise(&mut self, lesson: &Lesson, rate: f32) {
        let (gates, units) = self.forward(lesson);
        let mut slopes = vec![0.0; units.len()];
        for target in &lesson.targets {
            let guess = self.guess(&units, target.head);
            let spread = if self.architecture.loss == Loss::Logistic {
                (guess * (1.0 - guess) + 0.01).sqrt()
            } else {
                1.0
            };
            let (step, head) = (
                rate * target.weight * (target.value - guess) / spread,
                self.row(self.architecture.inputs + target.head),
            );
            add(&mut slopes, &self.weights[head.clone()], step);
            add(&mut self.weights[head], &units, HEAD_RATE * step);
        }
        for (inputs, mut gated) in lesson.sides.iter().zip(gates) {
            gated.iter_mut().zip(&slopes).for_each(|(gate, slope)| *gate *= slope);
            for &(input, amount) in inputs {
                let (rarity, row) = (
                    1.0 / (self.uses[usize::from(input)] / self.lessons as f32 + 0.02).sqrt(),
                    self.row(input.into()),
                );
                add(&mut self.weights[row], &gated, rarity * amount);
            }
        }
    }
}
