//! A mean score and its error bar.

use super::elo::Z_95;

#[derive(Clone, Default)]
pub(crate) struct Score {
    /// The points and the games of each block.
    blocks: Vec<(f64, f64)>,
    distinct_games: usize,
}

impl Score {
    /// Adds a block, by each game's share of the point. `new_games` of them were no repeats.
    pub(crate) fn add(&mut self, shares: impl ExactSizeIterator<Item = f64>, new_games: usize) {
        let games = shares.len() as f64;
        self.blocks.push((shares.sum(), games));
        self.distinct_games += new_games;
    }

    pub(crate) fn distinct_games(&self) -> usize {
        self.distinct_games
    }

    fn games(&self) -> f64 {
        self.blocks.iter().map(|&(_, games)| games).sum::<f64>().max(1.0)
    }

    /// With luck taken out, a few games may average beyond 0 or 1, where no true score lies.
    pub(crate) fn mean(&self) -> f64 {
        (self.blocks.iter().map(|&(points, _)| points).sum::<f64>() / self.games()).clamp(0.0, 1.0)
    }

    /// Half of a 95% interval, from the scatter of whole blocks. A won and a lost game are added, so that a sweep
    /// is not certain. Repeats weigh nothing.
    pub(crate) fn error(&self) -> f64 {
        let (mean, distinct) = (self.mean(), self.distinct_games as f64);
        let square = |&(points, games): &(f64, f64)| (points - games * mean).powi(2);
        let seen = self.blocks.iter().map(square).sum::<f64>() * distinct / self.games();
        let scatter = seen + square(&(1.0, 1.0)) + square(&(0.0, 1.0));
        (Z_95 * scatter.sqrt() / distinct).min(1.0)
    }
}
