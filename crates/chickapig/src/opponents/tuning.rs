//! Temporal-difference learning of the weights, by self-play.

use std::collections::VecDeque;
use std::fmt;

use parlour_core::{Game, Options, Rng, Seat, Thinking, Winners};
use parlour_search::Budget;

use super::beam::Beam;
use super::evaluation::{features, share};
use super::hard::{best_ending, mean_share};
use super::routes::{FAR, Routes};
pub use super::weights::Weights;
use super::weights::{CHICKAPIG, FIRST, GATE, GUARD, OTHERS, PER_ROLE, RACE, SCOUT, SECOND};
use crate::Referee;
use crate::board::CHICKAPIGS;

/// How much of each later surprise a position is held to account for.
const LAMBDA: f64 = 0.7;
/// One turn in this many begins with a random move, so that odd positions are learnt too.
const EXPLORE: usize = 8;
/// How many recent positions are kept, and how many lessons are drawn from them for each new one.
const MEMORY: usize = 60_000;
const LESSONS: usize = 8;

impl Weights {
    /// A starting point that knows only that points and short routes are good.
    pub fn untrained() -> Self {
        let mut weights = Self(Box::new([0; 2 * PER_ROLE]));
        for role in [0, PER_ROLE] {
            for table in [FIRST, SECOND, OTHERS] {
                for index in 0..CHICKAPIGS * FAR {
                    weights.0[role + table.start + index] = -400 - 50 * (index % FAR) as i16;
                }
            }
        }
        weights
    }
}

/// The text that [`Weights::read`] reads.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Written by the tune example. Thousandths of the log-odds of winning.")?;
        for (role, weights) in ["Having moved", "About to roll"].iter().zip(self.0.chunks(PER_ROLE)) {
            for table in [RACE, FIRST, SECOND, OTHERS, CHICKAPIG, GUARD, SCOUT, GATE] {
                writeln!(f, "\n# {role}: {}", table.about)?;
                for row in weights[table.start..table.end].chunks(table.columns) {
                    row.iter().try_for_each(|weight| write!(f, "{weight:6}"))?;
                    writeln!(f)?;
                }
            }
        }
        Ok(())
    }
}

/// A position's features, and the share that it should have been given.
struct Lesson {
    features: Vec<(u16, i8)>,
    target: f64,
}

/// Plays itself, and fits the weights to what its searches find.
pub struct Learner {
    exact: Vec<f64>,
    memory: VecDeque<Lesson>,
    rng: Rng,
}

impl Learner {
    /// Starts from `weights`.
    pub fn new(weights: &Weights, seed: u64) -> Self {
        let exact = weights.0.iter().map(|&weight| weight.into()).collect();
        Self { exact, memory: VecDeque::new(), rng: Rng::new(seed) }
    }

    /// The weights so far.
    pub fn weights(&self) -> Weights {
        Weights(Box::new(std::array::from_fn(|index| self.exact[index].round() as i16)))
    }

    /// Plays a game with beams of `width` and learns from it, moving a weight by at most `rate` a lesson.
    /// Returns the result and the number of turns.
    pub fn practise(&mut self, width: usize, rate: f64) -> (Winners, usize) {
        let (winners, lessons) = self.play(width);
        let turns = lessons.len() + 1;
        self.memory.extend(lessons);
        self.memory.drain(..self.memory.len().saturating_sub(MEMORY));
        for _ in 0..LESSONS * (turns - 1) {
            let Lesson { features, target } = &self.memory[self.rng.below(self.memory.len())];
            let value: f64 =
                features.iter().map(|&(i, sign)| f64::from(sign) * self.exact[usize::from(i)]).sum();
            let step = rate * (target - share(value as i32));
            for &(index, sign) in features {
                self.exact[usize::from(index)] += f64::from(sign) * step;
            }
        }
        (winners, turns)
    }

    /// A position's target is its mean over all six rolls, plus what later positions showed that to miss.
    /// The luck of the die thus never enters it.
    fn play(&mut self, width: usize) -> (Winners, Vec<Lesson>) {
        let weights = self.weights();
        let (mut beam, mut budget) = (Beam::new(&weights), budget(u64::MAX));
        let mut state = start();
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
            lessons.push(Lesson { features: features_of(&state, mover), target });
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

fn features_of(state: &Referee, mover: Seat) -> Vec<(u16, i8)> {
    let mut found = Vec::new();
    let routes = Routes::of(state.board(), mover);
    features(state.board(), mover, &routes, |index, sign| found.push((index as u16, sign as i8)));
    found
}

fn start() -> Referee {
    Referee::new(&Options::default()).expect("the default options are valid")
}

fn budget(nodes: u64) -> Budget {
    Budget::new(&Thinking::new(Rng::new(0)), nodes)
}
