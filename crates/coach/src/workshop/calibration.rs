//! Fitting the winning chances to how games really end.

use std::ops::Range;

use parlour_core::{Options, Rng, ToMove};

use crate::chances::{Evidence, FEATURES, Model};
use crate::practice::Practice;
use crate::tutor::after;

const ROUNDS: usize = 300;
/// The games of a check begin at this seed, beyond any that a fit sees.
const FIRST_UNSEEN: u64 = 1 << 32;

/// The forecasts within one tenth.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Tenth {
    /// How many there were, one for each seat of each position.
    pub forecasts: u64,
    /// Their mean, from 0 to 1.
    pub promised: f64,
    /// The mean share of the point that those seats went on to take.
    pub won: f64,
}

/// What was made of a position, and each seat's share of the point in the end.
type Sample<T> = (T, Vec<f64>);

/// The text of the game's `weights.txt`, fitted on this many games.
pub(crate) fn weights<G: Practice>(games: u64) -> String {
    let Model(fitted) = fit(&samples(0..games, G::TURNS_PER_SAMPLE, G::evidence));
    fitted.map(|weight| format!("{weight:.4}")).join(" ") + "\n"
}

/// How the chances that a review shows came true, by tenths, at one in `turns` of the turns of this many games.
pub(crate) fn check<G: Practice>(games: u64, turns: usize) -> [Tenth; 10] {
    let mut tenths = [Tenth::default(); 10];
    for (shown, result) in samples(FIRST_UNSEEN..FIRST_UNSEEN + games, turns, G::shown) {
        for (promised, won) in shown.into_iter().zip(result) {
            let tenth = &mut tenths[((10.0 * promised) as usize).min(9)];
            tenth.forecasts += 1;
            tenth.promised += (promised - tenth.promised) / tenth.forecasts as f64;
            tenth.won += (won - tenth.won) / tenth.forecasts as f64;
        }
    }
    tenths
}

fn samples<G: Practice, T>(seeds: Range<u64>, turns: usize, weigh: fn(&G) -> T) -> Vec<Sample<T>> {
    let variants = G::variants();
    let options = |seed| &variants[(seed % variants.len() as u64) as usize];
    seeds.flat_map(|seed| self_play(options(seed), seed, turns, weigh)).collect()
}

fn self_play<G: Practice, T>(
    options: &Options,
    seed: u64,
    turns: usize,
    weigh: fn(&G) -> T,
) -> Vec<Sample<T>> {
    let mut state = G::new(options).expect("a game's variants are valid");
    let (mut rng, mut owner, mut weighed) = (Rng::new(seed), None, Vec::new());
    loop {
        if let Some(result) = Evidence::of_result(&state) {
            let result = Model::default().shares(&result);
            return weighed.into_iter().map(|each| (each, result.clone())).collect();
        }
        let turn_begins = std::mem::replace(&mut owner, state.turn_owner()) != owner;
        if turn_begins && rng.below(turns) == 0 {
            weighed.push(weigh(&state));
        }
        let actions = match state.to_move() {
            ToMove::Chance => vec![state.random_action(&mut rng, &mut Vec::new())],
            _ => state.quick_turn(&mut rng),
        };
        state = after(&state, &actions);
    }
}

/// Maximum likelihood, by Newton steps on one weight at a time.
fn fit(samples: &[Sample<Evidence>]) -> Model {
    let mut model = Model::default();
    for feature in (0..FEATURES).cycle().take(FEATURES * ROUNDS) {
        let (mut slope, mut curvature) = (0.0, 1.0);
        for (evidence, result) in samples {
            let Evidence::Signs(seats) = evidence else { continue };
            let mean = |weights: &[f64], power| -> f64 {
                seats.iter().zip(weights).map(|(signs, weight)| signs[feature].powi(power) * weight).sum()
            };
            let shares = model.shares(evidence);
            slope += mean(result, 1) - mean(&shares, 1);
            curvature += mean(&shares, 2) - mean(&shares, 1).powi(2);
        }
        model.0[feature] += slope / curvature;
    }
    model
}
