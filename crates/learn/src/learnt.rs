//! The evaluator of any game that lists its features.

use std::marker::PhantomData;
use std::sync::Arc;

use parlour_core::{Game, Rng, Seat, ToMove};
use parlour_search::{Analyser, Budget, Estimate, Evaluator, Valued, after, legal};

use crate::architecture::{Architecture, logistic};
use crate::file::BuiltIn;
use crate::network::Network;
use crate::trainer::Lesson;
use crate::training::Trainable;

const UNITS: usize = 32;
/// How much of each later surprise a position is held to account for.
const LAMBDA: f64 = 0.9;
/// One turn in this many is any that deserves a search, since a search asks about them all.
const EXPLORE: usize = 5;
/// A game of practice is given up after so many turns, rolls and draws.
const LONGEST_GAME: usize = 2000;

/// What a network is told about a position of this game.
pub trait Features: Game {
    /// How many features there are.
    const FEATURES: usize;
    /// The shape of the network.
    const ARCHITECTURE: Architecture = Architecture::new(Self::NAME, Self::FEATURES, UNITS);

    /// The weights that come with the program: a static [`built_in!`](crate::built_in).
    fn weights() -> &'static BuiltIn;

    /// Each feature that speaks for or against `seat`, with its amount, which is best kept between -1 and 1.
    /// They may rest only on what the seat that has just played can see.
    fn features(&self, seat: Seat) -> impl IntoIterator<Item = (usize, f32)>;
}

/// Values a position by a network over its [`Features`], and learns that by temporal differences.
pub struct Learnt<G> {
    network: Arc<Network>,
    game: PhantomData<G>,
}

impl<G: Features> Default for Learnt<G> {
    fn default() -> Self {
        Self::with_network(Arc::clone(G::weights().network()))
    }
}

impl<G: Features> Evaluator for Learnt<G> {
    type Game = G;

    fn value(&self, state: &G) -> Estimate {
        Estimate::of_odds(state, |seat| logistic(self.network.output::<UNITS>(state.features(seat)).into()))
    }
}

impl<G: Features> Analyser for Learnt<G> {}

impl<G: Features> Trainable for Learnt<G> {
    const ARCHITECTURE: Architecture = G::ARCHITECTURE;
    const RATE: f32 = 0.008;

    fn with_network(network: Arc<Network>) -> Self {
        Self { network, game: PhantomData }
    }

    fn network(&self, _state: &G) -> &Network {
        &self.network
    }

    /// A position's target is the value of the best turn, or the mean value of all that chance can bring, plus a
    /// part of what later positions showed that to miss. So luck never enters it.
    fn lessons(&self, start: &G, _is_novice: bool, rng: &mut Rng) -> Vec<Lesson> {
        let (mut state, mut line) = (start.clone(), Vec::new());
        while state.winners().is_none() && line.len() < LONGEST_GAME {
            let (expected, taken) = if state.to_move() == ToMove::Chance {
                let valued = |outcome| self.weigh(&state, &[outcome].into_iter().collect());
                let all =
                    legal(&state).into_iter().map(|outcome| (valued(outcome), state.weight(outcome).into()));
                let outcome = state.random_action(rng, &mut Vec::new());
                (
                    Estimate::mean(all),
                    Valued { turn: [outcome].into_iter().collect(), estimate: valued(outcome) },
                )
            } else {
                let mut turns = self.entrants(&state, 1, &mut Budget::unlimited());
                let place = if rng.below(EXPLORE) == 0 { rng.below(turns.len()) } else { 0 };
                (turns[0].estimate, turns.swap_remove(place))
            };
            let next = after(&state, &taken.turn);
            line.push((std::mem::replace(&mut state, next), expected, taken.estimate));
        }
        let (mut target, mut lessons) =
            (Estimate::of_result(&state).unwrap_or_else(|| self.value(&state)), Vec::new());
        for (state, expected, taken) in line.iter().rev() {
            target = expected.moved(taken, &target, LAMBDA);
            let lesson = |seat| Lesson::new(state.features(seat), target.chance(seat).clamp(0.0, 1.0) as f32);
            lessons.extend(Seat::all(state.seats()).map(lesson));
        }
        lessons
    }
}
