//! Fitting the winning chances to how games really end.

use std::ops::Range;

use parlour_core::{Options, Rng, ToMove};

use crate::chances::{Evidence, FEATURES, Model};
use crate::practice::Practice;
use crate::tutor::after;

const ROUNDS: usize = 300;

/// Fitted weights, and how they did on games that the fit never saw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calibration {
    /// The text of the game's `weights.txt`.
    pub weights: String,
    /// The forecasts of 0 to 10%, of 10 to 20%, and so on.
    pub tenths: [Tenth; 10],
}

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

struct Sample {
    evidence: Evidence,
    result: Vec<f64>,
}

pub(super) fn run<G: Practice>(fit_games: u64, check_games: u64) -> Calibration {
    let Model(fitted) = fit(&samples::<G>(0..fit_games));
    let weights = fitted.map(|weight| format!("{weight:.4}")).join(" ") + "\n";
    let tenths = check(Model::read(&weights), &samples::<G>(fit_games..fit_games + check_games));
    Calibration { weights, tenths }
}

fn samples<G: Practice>(seeds: Range<u64>) -> Vec<Sample> {
    let variants = G::variants();
    seeds.flat_map(|seed| self_play::<G>(&variants[seed as usize % variants.len()], seed)).collect()
}

fn self_play<G: Practice>(options: &Options, seed: u64) -> Vec<Sample> {
    let mut state = G::new(options).expect("a game's variants are valid");
    let (mut rng, mut owner, mut weighed) = (Rng::new(seed), None, Vec::new());
    loop {
        if let Some(result) = Evidence::of_result(&state) {
            let result = Model::default().shares(&result);
            return weighed.into_iter().map(|evidence| Sample { evidence, result: result.clone() }).collect();
        }
        let turn_begins = std::mem::replace(&mut owner, state.turn_owner()) != owner;
        if turn_begins && rng.below(G::TURNS_PER_SAMPLE) == 0 {
            weighed.push(state.evidence());
        }
        let actions = match state.to_move() {
            ToMove::Chance => vec![state.random_action(&mut rng, &mut Vec::new())],
            _ => state.quick_turn(&mut rng),
        };
        state = after(&state, &actions);
    }
}

/// Maximum likelihood, by Newton steps on one weight at a time.
fn fit(samples: &[Sample]) -> Model {
    let mut model = Model::default();
    for feature in (0..FEATURES).cycle().take(FEATURES * ROUNDS) {
        let (mut slope, mut curvature) = (0.0, 1.0);
        for Sample { evidence, result } in samples {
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

fn check(model: Model, samples: &[Sample]) -> [Tenth; 10] {
    let mut tenths = [Tenth::default(); 10];
    for Sample { evidence, result } in samples {
        for (promised, won) in model.shares(evidence).into_iter().zip(result) {
            let tenth = &mut tenths[((10.0 * promised) as usize).min(9)];
            tenth.forecasts += 1;
            tenth.promised += (promised - tenth.promised) / tenth.forecasts as f64;
            tenth.won += (won - tenth.won) / tenth.forecasts as f64;
        }
    }
    tenths
}
