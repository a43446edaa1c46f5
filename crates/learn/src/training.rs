//! Training by self-play.

use std::ops::ControlFlow;
use std::sync::Arc;

use parlour_core::Rng;
use parlour_search::{Analyser, in_order};

use crate::architecture::Architecture;
use crate::file::WeightsError;
use crate::network::Network;
use crate::trainer::{Lesson, Trainer};

/// The games that are played by one network, before the next takes over.
const ROUND: usize = 50;
/// The network that plays is the running mean of the one that learns, over this part of the course.
const SMOOTHING: f32 = 0.03;
/// The part of a course from nothing in which the network is a novice.
const NOVITIATE: f32 = 0.06;

/// An analyser whose value has weights.
pub trait Trainable: Analyser {
    /// The shape of its network.
    const ARCHITECTURE: Architecture;
    /// The learning rate at the start of a course. It falls to a tenth.
    const RATE: f32;
    /// How many remembered lessons are revised for each new one.
    const REVISIONS: usize = 4;

    /// One that goes by `network`.
    fn with_network(network: Arc<Network>) -> Self;

    /// The network that it goes by in a game that is played like `state`.
    fn network(&self, state: &Self::Game) -> &Network;

    /// Plays one game against itself from `start`, and says what its positions turned out to be worth.
    /// A game in which a novice would never get anywhere can then play by other means.
    fn lessons(&self, start: &Self::Game, is_novice: bool, rng: &mut Rng) -> Vec<Lesson>;
}

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Course<'a> {
    /// How many games to play.
    pub games: usize,
    /// What decides them.
    pub seed: u64,
    /// How many threads play them. The weights are the same for any number.
    pub threads: usize,
    /// The file of weights to go on from: by default the built-in ones, and if it is empty, none.
    pub from: Option<&'a [u8]>,
}

/// Trains a network on games from `start`. After each round of them, `report` hears how many have been played,
/// and the error on their positions before those were learnt; it may end the course.
pub fn train<T: Trainable>(
    start: &T::Game,
    course: Course,
    report: &mut dyn FnMut(usize, f64) -> ControlFlow<()>,
) -> Result<Network, WeightsError> {
    let mut network = match course.from {
        None => T::default().network(start).clone(),
        Some([]) => Network::untrained(T::ARCHITECTURE),
        Some(file) => Network::read(T::ARCHITECTURE, file)?,
    };
    let (mut trainer, mut mean, mut rng) =
        (Trainer::new(&network), network.real().to_vec(), Rng::new(course.seed));
    for first in (0..course.games).step_by(ROUND) {
        let (games, done) = (first..course.games.min(first + ROUND), first as f32 / course.games as f32);
        let (player, is_novice) =
            (T::with_network(Arc::new(network)), course.from == Some(&[]) && done < NOVITIATE);
        let play =
            |&game: &usize| player.lessons(start, is_novice, &mut Rng::stream(course.seed, 1 + game as u64));
        in_order(&games.clone().collect::<Vec<_>>(), course.threads, play, |lessons| {
            for lesson in lessons {
                trainer.learn(lesson, T::REVISIONS, T::RATE / (1.0 + 9.0 * done * done), &mut rng);
            }
        });
        let share = (games.len() as f32 / (SMOOTHING * course.games as f32)).min(1.0);
        mean.iter_mut().zip(trainer.weights()).for_each(|(mean, weight)| *mean += share * (weight - *mean));
        network = Network::from_real(T::ARCHITECTURE, &mean);
        if report(games.end, trainer.take_error()).is_break() {
            break;
        }
    }
    Ok(network)
}
