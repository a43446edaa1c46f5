//! Temporal-difference learning of the weights, by self-play.

use std::collections::VecDeque;

use parlour_core::{Game, Options, Rng, Seat, Thinking, ToMove, Winners};
use parlour_search::Budget;

use super::beam::Beam;
use super::evaluation::{Features, features, share};
use super::hard::{best_ending, mean_share};
use super::routes::{FAR, Routes};
pub use super::weights::Weights;
use super::weights::{COST, PER_ROLE, UNITS};
use crate::board::{CHICKAPIGS, HAYBALES, PIECES};
use crate::{Board, Referee};

/// How much of each later surprise a position is held to account for.
const LAMBDA: f64 = 0.7;
/// One turn in this many begins with a random move, so that odd positions are learnt too.
const EXPLORE: usize = 8;
/// One game in this many begins from a position that good players would not reach, but people do.
const ODD_STARTS: usize = 3;
/// How many recent positions are kept, and how many lessons are drawn from them for each new one.
const MEMORY: usize = 150_000;
const LESSONS: usize = 16;

impl Weights {
    /// A starting point that knows only that points and short routes are good, with noise to tell the units
    /// apart.
    pub fn untrained(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        Self(Box::new(std::array::from_fn(|feature| {
            let (role, index) = (if feature < PER_ROLE { 1 } else { -1 }, feature % PER_ROLE);
            let is_cost = (COST.start..COST.end).contains(&index);
            let worth = if is_cost { -role * (30 + 3 * ((index - COST.start) % FAR) as i16) } else { 0 };
            std::array::from_fn(|unit| {
                rng.below(41) as i16 - 20 + if unit < UNITS / 2 { worth } else { -worth }
            })
        })))
    }

    /// The bytes that [`Weights::read`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }
}

/// A position's features, and the share that it should have been given.
struct Lesson {
    features: Features,
    target: f64,
}

/// Plays itself, and fits the weights to what its searches find.
pub struct Learner {
    exact: Vec<[f32; UNITS]>,
    /// How many lessons have had each feature, and how many there have been.
    uses: Vec<f32>,
    lessons: f32,
    memory: VecDeque<Lesson>,
    rng: Rng,
}

impl Learner {
    /// Starts from `weights`.
    pub fn new(weights: &Weights, seed: u64) -> Self {
        let exact: Vec<_> = weights.0.iter().map(|row| row.map(f32::from)).collect();
        Self {
            uses: vec![0.0; exact.len()],
            exact,
            lessons: 0.0,
            memory: VecDeque::new(),
            rng: Rng::new(seed),
        }
    }

    /// The weights so far.
    pub fn weights(&self) -> Weights {
        Weights(Box::new(std::array::from_fn(|index| {
            self.exact[index].map(|weight| (weight + 0.5_f32.copysign(weight)) as i16)
        })))
    }

    /// Plays a game with beams of `width` and learns from it, at this `rate`.
    /// Returns the result and the number of turns.
    pub fn practise(&mut self, width: usize, rate: f64) -> (Winners, usize) {
        let (winners, lessons) = self.play(width);
        let turns = lessons.len() + 1;
        for lesson in lessons {
            self.lessons += 1.0;
            for &feature in &lesson.features {
                self.uses[usize::from(feature)] += 1.0;
            }
            if self.memory.len() == MEMORY {
                self.memory.pop_front();
            }
            self.memory.push_back(lesson);
            for _ in 0..LESSONS {
                self.revise(rate as f32);
            }
        }
        (winners, turns)
    }

    /// One step of gradient descent on the log loss of a remembered position. Rare features take longer steps.
    fn revise(&mut self, rate: f32) {
        let Lesson { features, target } = &self.memory[self.rng.below(self.memory.len())];
        let features = features.iter().map(|&feature| usize::from(feature));
        let mut sums = [0.0; UNITS];
        for feature in features.clone() {
            for (sum, weight) in sums.iter_mut().zip(&self.exact[feature]) {
                *sum += weight;
            }
        }
        let slopes: [f32; UNITS] = std::array::from_fn(|unit| {
            f32::from(sums[unit] > 0.0) * if unit < UNITS / 2 { 1.0 } else { -1.0 }
        });
        let value: f32 = sums.iter().zip(slopes).map(|(sum, slope)| sum * slope).sum();
        let error = (target - share(value as i32)) as f32;
        for feature in features {
            let step = rate * error / (self.uses[feature] / self.lessons + 0.01).sqrt();
            for (weight, slope) in self.exact[feature].iter_mut().zip(slopes) {
                *weight += step * slope;
            }
        }
    }

    /// A position's target is its mean over all six rolls, plus what later positions showed that to miss.
    /// The luck of the die thus never enters it.
    fn play(&mut self, width: usize) -> (Winners, Vec<Lesson>) {
        let weights = self.weights();
        let (mut beam, mut budget) = (Beam::new(&weights), budget(u64::MAX));
        let mut state = if self.rng.below(ODD_STARTS) == 0 { odd_start(&mut self.rng) } else { start() };
        let (mut lessons, mut expected) = (Vec::new(), Vec::new());
        let winners = loop {
            let mover = state.turn();
            state.play(state.random_action(&mut self.rng, &mut Vec::new()));
            if self.rng.below(EXPLORE) == 0 && state.moves_left() > 1 {
                state.play(state.random_action(&mut self.rng, &mut Vec::new()));
            }
            let ending = beam.endings(&state, width, 1, &mut budget).first().cloned();
            let value = ending.as_ref().map_or(0, |ending| ending.value);
            state = ending.map_or(state, |ending| ending.state);
            if let Some(winners) = state.winners() {
                break winners;
            }
            let target = 1.0 - mean_share(beam.best_by_roll(&state, width, &mut budget));
            let features = features(state.board(), mover, &Routes::of(state.board(), mover));
            lessons.push(Lesson { features, target });
            expected.push(share(value));
        };
        let mut surprise = 0.0;
        for (lesson, expected) in lessons.iter_mut().zip(expected).rev() {
            lesson.target -= LAMBDA * surprise;
            surprise = lesson.target - expected;
        }
        (winners, lessons)
    }
}

/// Plays `hard` against itself with each seat's weights and nodes a turn. Returns the result and the turns.
pub fn duel(seats: [(&Weights, u64); 2], seed: u64) -> (Winners, usize) {
    let (mut state, mut dice, mut turns) = (start(), Rng::new(seed), 0);
    loop {
        if let Some(winners) = state.winners() {
            return (winners, turns);
        }
        state.play(state.random_action(&mut dice, &mut Vec::new()));
        let (weights, nodes) = seats[state.turn().index()];
        state = best_ending(weights, &state, &mut budget(nodes)).state;
        turns += 1;
    }
}

/// The start, less some chickapigs, after a spell of random play.
fn odd_start(rng: &mut Rng) -> Referee {
    let usual = start();
    let [first, second] = [Seat::FIRST, Seat::SECOND].map(|seat| {
        let mut pieces = usual.board().pieces(seat).to_vec();
        rng.shuffle(&mut pieces[HAYBALES..]);
        pieces.truncate(PIECES - rng.below(CHICKAPIGS - 1));
        pieces
    });
    let mut state = Referee::start(Board::with([&first, &second]), usual.rules());
    let mut before_roll = state.clone();
    for _ in 0..rng.below(150) {
        state.play(state.random_action(rng, &mut Vec::new()));
        match state.to_move() {
            ToMove::Chance => before_roll = state.clone(),
            ToMove::Seat(_) => {}
            ToMove::Over => break,
        }
    }
    before_roll
}

fn start() -> Referee {
    Referee::new(&Options::default()).expect("the default options are valid")
}

fn budget(nodes: u64) -> Budget {
    Budget::new(&Thinking::new(Rng::new(0)), nodes)
}
