//! Temporal-difference learning of a network, by self-play with no search.

use parlour_core::{Game, Rng, Thinking};
use parlour_search::Budget;

use super::evaluation::{Breadth, Shortlist};
use super::features::{FEATURES, Features};
use super::network::{Network, Row, SCALE, added, present};
use super::outlook::Outlook;
use crate::options::MOST_SEATS;
use crate::{Phase, Qwirkle};

/// How much of each later surprise a position is held to account for.
const LAMBDA: f32 = 0.5;
/// Each turn is the best of so many, within so many points of the first.
const TURNS: usize = 6;
const MARGIN: f32 = 4.0;
/// One turn in this many is any legal one, since a search asks about them all.
const EXPLORE: usize = 20;
/// How many recent lessons are kept, and how many are revised for each new one.
const MEMORY: usize = 100_000;
const REVISIONS: usize = 4;
/// The network that plays is the running mean of the one that learns, over about this many games.
const SMOOTHING: f32 = 1000.0;

/// A position's features, and the points that the network should have given it.
struct Lesson {
    features: Features,
    target: f32,
}

/// Plays itself, and fits a network to what comes of each turn.
pub struct Learner {
    learning: Network,
    playing: Network,
    /// The sum of each feature's squares over the lessons, and their number.
    uses: Features,
    lessons: usize,
    memory: Vec<Lesson>,
    rng: Rng,
}

impl Learner {
    /// Starts from `network`, or else from a little noise.
    pub fn new(network: Option<Network>, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut weight = |row, unit| match (row, unit) {
            (FEATURES, 0) => 0.5,
            (FEATURES, _) => [0.15, -0.15][unit % 2],
            (_, 0) => 0.0,
            _ => (rng.fraction() as f32 - 0.5) * 0.15,
        };
        let noise =
            || Network(Box::new(std::array::from_fn(|row| std::array::from_fn(|unit| weight(row, unit)))));
        let learning = network.unwrap_or_else(noise);
        Self {
            playing: learning.clone(),
            learning,
            uses: [0.0; FEATURES],
            lessons: 0,
            memory: Vec::new(),
            rng,
        }
    }

    /// The network so far.
    pub fn network(&self) -> &Network {
        &self.playing
    }

    /// Plays a game from `start`, and learns from it at this `rate`.
    pub fn practise(&mut self, start: &Qwirkle, rate: f32) {
        for lesson in self.play(start.clone()) {
            self.uses.iter_mut().zip(lesson.features).for_each(|(uses, amount)| *uses += amount * amount);
            match self.memory.get_mut(self.lessons % MEMORY) {
                Some(oldest) => *oldest = lesson,
                None => self.memory.push(lesson),
            }
            self.lessons += 1;
            (0..REVISIONS).for_each(|_| self.revise(rate));
        }
        for (mean, row) in self.playing.0.iter_mut().zip(self.learning.0.iter()) {
            *mean = added(mean, &added(row, mean, -1.0), 1.0 / SMOOTHING);
        }
    }

    /// One step of gradient descent on the squared error of a remembered lesson. Rare features take longer steps.
    fn revise(&mut self, rate: f32) {
        let Lesson { features, target } = &self.memory[self.rng.below(self.memory.len())];
        let units = self.learning.units(features);
        let step = rate * (target - self.learning.output(&units)) / SCALE;
        let (rows, [output]) = self.learning.0.split_at_mut(FEATURES) else {
            unreachable!("one row is the output's")
        };
        let slopes: Row =
            std::array::from_fn(|unit| if unit == 0 || units[unit] > 0.0 { output[unit] } else { 0.0 });
        *output = added(output, &units, 0.3 * step);
        for index in present(features) {
            let rarity = 1.0 / (self.uses[index] / self.lessons as f32 + 0.02).sqrt();
            rows[index] = added(&rows[index], &slopes, step * rarity * features[index]);
        }
    }

    /// A turn's target is the outlook at its seat's next turn, plus a part of what later turns showed that to miss.
    fn play(&mut self, mut state: Qwirkle) -> Vec<Lesson> {
        let mut budget = Budget::new(&Thinking::new(Rng::new(0)), u64::MAX);
        let (mut list, mut line) = (Shortlist::default(), Vec::new());
        while state.phase != Phase::Over {
            if state.phase != Phase::Play {
                state.play(state.random_action(&mut self.rng, &mut Vec::new()));
                continue;
            }
            let mut outlook = Outlook::new(&state, &self.playing);
            let best = outlook.best(Breadth::thorough(TURNS), MARGIN, &mut list, &mut budget);
            let mut played = best;
            if self.rng.below(EXPLORE) == 0 {
                let mut turns = Vec::new();
                state.each_turn(&mut |turn| turns.push(*turn));
                played = outlook.prospect(&self.rng.pick(&turns), &mut budget);
            }
            line.push((state.seat, best.lead, played.lead, outlook.parts(&played.candidate)));
            state.play_turn(&played.candidate.turn);
        }
        let mut targets = [0.0; MOST_SEATS];
        state.all_seats().for_each(|seat| targets[seat.index()] = state.lead(seat));
        let lessons = line.into_iter().rev().filter_map(|(seat, best, played, (plain, features))| {
            let target = targets[seat.index()];
            // What a seat gives away by exploring is no gain that its rivals could count on.
            targets = targets.map(|target| target - (best - played) / (state.settings.seats - 1) as f32);
            targets[seat.index()] = best + LAMBDA * (target - played);
            Some(Lesson { features: features?, target: target - plain })
        });
        lessons.collect()
    }
}
