//! Elo ratings, fitted together.
//!
//! Each player at a table expects a share of the point in proportion to 10^(Elo/400), which for two seats is
//! Elo's own formula. The prior is one drawn game for each player, spread over all tables.

use super::elo::{ELO_PER_LOGIT, Z_95};
use super::matrix::Matrix;

const MAX_STEPS: usize = 200;
const TOLERANCE: f64 = 1e-10;

/// Games at one table that shared their luck.
#[derive(Clone)]
pub(crate) struct Block {
    pub(crate) table: usize,
    /// What each player at the table scored; every game is worth one point.
    pub(crate) points: Vec<f64>,
    /// How much evidence it is: the share of its table's games that were no repeats.
    pub(crate) weight: f64,
}

impl Block {
    pub(crate) fn new(table: usize, points: Vec<f64>) -> Self {
        Self { table, points, weight: 1.0 }
    }

    fn games(&self) -> f64 {
        self.points.iter().sum()
    }

    /// What each player scored above its expected share.
    fn surplus(&self, shares: &[f64]) -> Vec<f64> {
        self.points.iter().zip(shares).map(|(points, share)| points - self.games() * share).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) elo: f64,
    /// Half the width of a 95% interval.
    pub(crate) error: f64,
}

/// Ratings that average 0. The tables must link all `players`.
pub(crate) fn rate(players: usize, tables: &[Vec<usize>], blocks: &[Block]) -> Vec<Rating> {
    let seats = tables[0].len();
    let prior_games = players as f64 / (seats * tables.len()) as f64;
    let prior = |table| Block::new(table, vec![prior_games / seats as f64; seats]);
    let mut totals: Vec<_> = (0..tables.len()).map(prior).collect();
    for block in blocks {
        totals[block.table]
            .points
            .iter_mut()
            .zip(&block.points)
            .for_each(|(total, points)| *total += block.weight * points);
    }
    let mut fit = Fit { tables, totals, prior_games, strengths: vec![0.0; players] };
    for _ in 0..MAX_STEPS {
        if fit.improve() < TOLERANCE {
            break;
        }
    }
    let rating = |(strength, variance): (&f64, f64)| Rating {
        elo: strength * ELO_PER_LOGIT,
        error: Z_95 * variance.sqrt() * ELO_PER_LOGIT,
    };
    fit.strengths.iter().zip(fit.variances(blocks)).map(rating).collect()
}

struct Fit<'a> {
    tables: &'a [Vec<usize>],
    /// All the games of each table, the prior's included.
    totals: Vec<Block>,
    prior_games: f64,
    /// In log-odds.
    strengths: Vec<f64>,
}

impl Fit<'_> {
    fn shares(&self, table: usize) -> Vec<f64> {
        let weights = self.tables[table].iter().map(|&player| self.strengths[player].exp());
        let total: f64 = weights.clone().sum();
        weights.map(|weight| weight / total).collect()
    }

    /// Fisher's information: how sharply the likelihood falls away from the present strengths.
    fn information(&self) -> Matrix {
        let mut information = Matrix::zero(self.strengths.len());
        for (players, total) in self.tables.iter().zip(&self.totals) {
            let (shares, games) = (self.shares(total.table), total.games());
            information.add(players, |i, j| games * shares[i] * (f64::from(i == j) - shares[j]));
        }
        information
    }

    /// Takes one step of Newton's method, shortened so that it cannot overshoot far, and gives its length.
    fn improve(&mut self) -> f64 {
        let mut gradient = vec![0.0; self.strengths.len()];
        for (players, total) in self.tables.iter().zip(&self.totals) {
            for (&player, surplus) in players.iter().zip(total.surplus(&self.shares(total.table))) {
                gradient[player] += surplus;
            }
        }
        let step = self.information().centred_inverse().times(&gradient);
        let length = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
        for (strength, change) in self.strengths.iter_mut().zip(step) {
            *strength += change / (2.0 * length).max(1.0);
        }
        length
    }

    /// The sandwich estimate, from how far whole blocks fell from the fit.
    fn variances(&self, blocks: &[Block]) -> Vec<f64> {
        let mut scatter = Matrix::zero(self.strengths.len());
        for block in blocks {
            let surplus = block.surplus(&self.shares(block.table));
            scatter.add(&self.tables[block.table], |i, j| block.weight * surplus[i] * surplus[j]);
        }
        // The prior's games scatter as if anybody might have won them, so a clean sweep stays uncertain.
        for (table, players) in self.tables.iter().enumerate() {
            let (shares, weight) = (self.shares(table), self.prior_games / players.len() as f64);
            for winner in 0..players.len() {
                let surplus = |i: usize| f64::from(i == winner) - shares[i];
                scatter.add(players, |i, j| weight * surplus(i) * surplus(j));
            }
        }
        // The fit soaks up about one block's scatter for each player. Independent games stand in for those.
        let evidence: f64 = blocks.iter().map(|block| block.weight).sum();
        let soaked_up = (self.strengths.len() as f64 / evidence.max(1.0)).min(1.0);
        let inverse = self.information().centred_inverse();
        inverse
            .rows()
            .enumerate()
            .map(|(player, row)| scatter.square(row) + soaked_up * row[player])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Rng;

    use super::*;

    const RUNS: usize = 300;

    /// Simulated players of the given Elo. In a share `luck` of the blocks, the deal alone picks the winning seat.
    fn simulate(elos: &[f64], tables: &[Vec<usize>], rounds: usize, luck: f64, rng: &mut Rng) -> Vec<Block> {
        let block = |table: usize| {
            let seats: Vec<_> = (0..tables[table].len()).collect();
            let weight = |place: usize| (1e5 * 10f64.powf(elos[tables[table][place]] / 400.0)) as u32;
            let (mut points, lucky) = (vec![0.0; seats.len()], rng.fraction() < luck);
            for &turn in &seats {
                points[if lucky { turn } else { rng.pick_weighted(&seats, weight) }] += 1.0;
            }
            Block::new(table, points)
        };
        (0..tables.len()).cycle().take(rounds * tables.len()).map(block).collect()
    }

    /// How often the error bars hold the truth, and their mean size.
    fn coverage(elos: &[f64], tables: &[Vec<usize>], rounds: usize, luck: f64) -> (f64, f64) {
        let mut rng = Rng::new(1);
        let runs = (0..RUNS).flat_map(|_| {
            rate(elos.len(), tables, &simulate(elos, tables, rounds, luck, &mut rng)).into_iter().zip(elos)
        });
        let (held, size) = runs.fold((0.0, 0.0), |(held, size), (rating, elo)| {
            (held + f64::from((rating.elo - elo).abs() <= rating.error), size + rating.error)
        });
        let count = (RUNS * elos.len()) as f64;
        (held / count, size / count)
    }

    #[test]
    fn error_bars_hold_the_true_strength_nineteen_times_in_twenty() {
        let elos = [-200.0, -50.0, 50.0, 200.0];
        let round_robin = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(Vec::from);
        let threes = [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]].map(Vec::from);
        for tables in [&round_robin[..], &round_robin[..3], &threes, &[vec![0, 1, 2, 3]]] {
            let (held, _) = coverage(&elos, tables, 40, 0.0);
            assert!((0.93..0.98).contains(&held), "{held} at {tables:?}");
        }
        assert!(coverage(&elos, &round_robin, 1, 0.0).0 > 0.93);
    }

    #[test]
    fn luck_that_the_pairing_cancels_narrows_the_error_bars() {
        let (_, independent) = coverage(&[0.0, 0.0], &[vec![0, 1]], 200, 0.0);
        let (held, paired) = coverage(&[0.0, 0.0], &[vec![0, 1]], 200, 0.75);
        assert!((0.92..0.98).contains(&held), "{held}");
        assert!((0.45..0.56).contains(&(paired / independent)), "{paired} against {independent}");
    }

    #[test]
    fn two_players_differ_by_elos_formula_with_one_draw_added() {
        let ratings = rate(2, &[vec![0, 1]], &[Block::new(0, vec![74.5, 24.5])]);
        assert!((ratings[0].elo - 200.0 * 3f64.log10()).abs() < 1e-6, "{ratings:?}");
        assert!((ratings[0].elo + ratings[1].elo).abs() < 1e-6);
    }

    #[test]
    fn clean_sweeps_stay_finite_ordered_and_uncertain() {
        let tables: Vec<_> = (0..30).flat_map(|a| (a + 1..30).map(move |b| vec![a, b])).collect();
        let sweeps = (0..tables.len()).cycle().map(|table| Block::new(table, vec![2.0, 0.0]));
        let ratings = rate(30, &tables, &sweeps.take(20 * tables.len()).collect::<Vec<_>>());
        assert!(ratings.is_sorted_by(|a, b| a.elo > b.elo));
        assert!(
            ratings.iter().all(|rating| rating.elo.is_finite() && (100.0..5000.0).contains(&rating.error))
        );
        assert!(ratings.iter().map(|rating| rating.elo).sum::<f64>().abs() < 1e-3);
    }
}
