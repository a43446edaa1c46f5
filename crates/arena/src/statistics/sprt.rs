//! The sequential probability ratio test, on pairs of games.
//!
//! It is the generalised test: each hypothesis fixes only the mean score, and takes the likeliest spread of
//! pair results that has that mean. So it needs no model of draws or of lopsided openings.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::elo::expected_score;
use crate::ArenaError;

/// The chance of each wrong answer.
const ERROR_RATE: f64 = 0.05;
const MAX_ELO: f64 = 1000.0;
/// The mean scores that a pair of games can have.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Keeps results that have not been seen yet possible.
const UNSEEN: f64 = 1e-3;

/// A test of whether the first player is at least `elo1` stronger than the second, or at most `elo0`.
///
/// It is written `ELO0,ELO1`, such as `0,10`, in logistic Elo. Each wrong answer has a chance of 5%.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

impl FromStr for Sprt {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        let elo = |text: &str| text.trim().parse().unwrap_or(f64::NAN);
        let (elo0, elo1) = text.split_once(',').unwrap_or_default();
        let sprt = Self { elo0: elo(elo0), elo1: elo(elo1) };
        sprt.check().map(|()| sprt).map_err(ArenaError::settings)
    }
}

impl Sprt {
    pub(crate) fn check(self) -> Result<(), String> {
        let is_sound = -MAX_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MAX_ELO;
        is_sound.then_some(()).ok_or_else(|| {
            format!(
                "write an SPRT as two rising differences of logistic Elo within {MAX_ELO} of 0, such as 0,10"
            )
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Passed,
    Failed,
    Undecided,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct SprtState {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The pairs in which the first player scored 0, ½, 1, 1½ and 2.
    pub(crate) pairs: [usize; 5],
    /// How many of their games were no repeats. The pairs weigh only as much as those.
    pub(crate) distinct_games: usize,
    pub(crate) llr: f64,
    /// The test ends when `llr` reaches this or its negative.
    pub(crate) bound: f64,
    pub(crate) verdict: Verdict,
}

impl SprtState {
    pub(crate) fn new(Sprt { elo0, elo1 }: Sprt) -> Self {
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        Self { elo0, elo1, pairs: [0; 5], distinct_games: 0, llr: 0.0, bound, verdict: Verdict::Undecided }
    }

    pub(crate) fn games(&self) -> usize {
        2 * self.pairs.iter().sum::<usize>()
    }

    /// In a sentence about the first player, whose name is `name`.
    pub(crate) fn describe(&self, name: &str) -> String {
        let Self { elo0, elo1, llr, bound, .. } = self;
        let verdict = match self.verdict {
            Verdict::Passed => format!("passed: {name} gains more than {elo0} logistic Elo"),
            Verdict::Failed => format!("failed: {name} gains less than {elo1} logistic Elo"),
            Verdict::Undecided => {
                let kind = if 2 * self.distinct_games < self.games() { "that differ" } else { "" };
                format!("undecided between {elo0} and {elo1} logistic Elo: it needs more games {kind}")
                    .trim_end()
                    .to_owned()
            }
        };
        format!("SPRT {verdict} (log-likelihood ratio {llr:.2}, bounds ±{bound:.2})")
    }

    pub(crate) fn add_pair(&mut self, points: f64, new_games: usize) {
        self.distinct_games += new_games;
        self.pairs[(2.0 * points).round() as usize] += 1;
        self.llr = self.log_likelihood(self.elo1) - self.log_likelihood(self.elo0);
        if self.llr.abs() >= self.bound {
            self.verdict = if self.llr > 0.0 { Verdict::Passed } else { Verdict::Failed };
        }
    }

    /// The log-likelihood, up to a constant, of the likeliest distribution with the mean score of `elo`.
    ///
    /// That distribution divides each observed frequency by 1 + tilt × (score − mean), for the one tilt that
    /// gives it the right mean.
    fn log_likelihood(&self, elo: f64) -> f64 {
        let (mean, weight) = (expected_score(elo), self.distinct_games as f64 / self.games() as f64);
        let terms = self
            .pairs
            .iter()
            .zip(PAIR_SCORES)
            .map(|(&count, score)| (weight * count as f64 + UNSEEN, score - mean));
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..50 {
            let tilt = f64::midpoint(low, high);
            let excess: f64 = terms.clone().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum();
            if excess > 0.0 { low = tilt } else { high = tilt }
        }
        -terms.map(|(count, gap)| count * (f64::midpoint(low, high) * gap).ln_1p()).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Rng;

    use super::*;

    const RUNS: usize = 200;

    /// The share of tests of 0 against 60 that pass, and their mean length, for simulated players.
    fn trials(mut pair: impl FnMut(&mut Rng) -> f64) -> (f64, usize) {
        let mut rng = Rng::new(2);
        let (mut passed, mut games) = (0.0, 0);
        for _ in 0..RUNS {
            let mut state = SprtState::new("0,60".parse().unwrap());
            while state.verdict == Verdict::Undecided {
                state.add_pair(pair(&mut rng), 2);
            }
            passed += f64::from(state.verdict == Verdict::Passed);
            games += state.games();
        }
        (passed / RUNS as f64, games / RUNS)
    }

    /// A fifth of the games are drawn.
    fn game(elo: f64, rng: &mut Rng) -> f64 {
        let lot = rng.fraction();
        if lot < 0.2 { 0.5 } else { f64::from(lot < expected_score(elo) + 0.1) }
    }

    #[test]
    fn each_wrong_answer_comes_about_once_in_twenty() {
        let (false_passes, _) = trials(|rng| game(0.0, rng) + game(0.0, rng));
        let (true_passes, _) = trials(|rng| game(60.0, rng) + game(60.0, rng));
        assert!((0.01..0.09).contains(&false_passes), "{false_passes}");
        assert!((0.91..0.99).contains(&true_passes), "{true_passes}");
    }

    #[test]
    fn the_test_is_as_long_as_the_scatter_of_pairs_needs() {
        let (_, independent) = trials(|rng| game(0.0, rng) + game(0.0, rng));
        let (false_passes, doubled) = trials(|rng| 2.0 * game(0.0, rng));
        let (_, cancelled) = trials(|_| 1.0);
        assert!(false_passes < 0.09, "{false_passes}");
        assert!(
            2 * cancelled < independent && 3 * independent < 2 * doubled,
            "{cancelled} {independent} {doubled}"
        );
    }

    #[test]
    fn bounds_must_be_two_rising_numbers() {
        for text in ["", "5", "10,0", "0,0", "0,nan", "0,inf", "0,1,2"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
        assert_eq!(" -5, 2.5".parse::<Sprt>().unwrap(), Sprt { elo0: -5.0, elo1: 2.5 });
    }
}
