//! What a tally of games says.

use parlour_core::Tally;
use serde::Serialize;

/// How many standard deviations a two-sided 95% interval reaches.
const Z_95: f64 = 1.959_963_984_540_054;

/// The results of a simulation. Lengths are in actions, chance left out; a shared win counts as a draw.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// Games played.
    pub games: u64,
    /// Games won, by seat.
    pub wins: Vec<u64>,
    /// Games won, in order of play from whichever seat made the first decision.
    pub wins_in_order: Vec<u64>,
    /// Games drawn.
    pub draws: u64,
    /// The share of games won, by seat.
    pub win_shares: Vec<Share>,
    /// The share of games drawn.
    pub draw_share: Share,
    /// The mean length.
    pub mean_actions: f64,
    /// The standard deviation of the length.
    pub sd_actions: f64,
    /// The least length.
    pub shortest: usize,
    /// The greatest length.
    pub longest: usize,
    /// Each length that occurred, with its number of games.
    pub lengths: Vec<(usize, u64)>,
    /// The results by first action.
    pub openings: Vec<Opening>,
}

/// A share from 0 to 1, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// The share that was seen.
    pub share: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Share {
    fn of(count: u64, games: u64) -> Self {
        if games == 0 {
            return Self { share: 0.0, low: 0.0, high: 1.0 };
        }
        let (count, games, z_squared) = (count as f64, games as f64, Z_95 * Z_95);
        let centre = (count + z_squared / 2.0) / (games + z_squared);
        let reach = Z_95 * (count * (games - count) / games + z_squared / 4.0).sqrt() / (games + z_squared);
        Self { share: count / games, low: (centre - reach).max(0.0), high: (centre + reach).min(1.0) }
    }
}

/// The games that began with one action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The action's notation.
    pub action: String,
    /// Games played.
    pub games: u64,
    /// Games won, by seat.
    pub wins: Vec<u64>,
    /// Games drawn.
    pub draws: u64,
}

/// One bar of a histogram of lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Bar {
    /// The least length in the bar.
    pub from: usize,
    /// The greatest length in the bar.
    pub to: usize,
    /// The games of those lengths.
    pub games: u64,
}

impl Statistics {
    pub(super) fn of(tally: &Tally) -> Self {
        let games = tally.outcomes.games();
        let lengths: Vec<_> = tally.lengths.iter().map(|(&length, &games)| (length, games)).collect();
        let mean_of = |measure: &dyn Fn(f64) -> f64| {
            let sum =
                lengths.iter().fold(0.0, |sum, &(length, games)| sum + measure(length as f64) * games as f64);
            sum / games.max(1) as f64
        };
        let mean_actions = mean_of(&|length| length);
        let opening = |(action, results): (&String, &parlour_core::Outcomes)| Opening {
            action: action.clone(),
            games: results.games(),
            wins: results.wins.clone(),
            draws: results.draws,
        };
        let mut openings: Vec<_> = tally.openings.iter().map(opening).collect();
        // Column 10 comes after column 9.
        openings.sort_by_key(|opening| opening.action.parse::<u32>().ok());
        Self {
            games,
            wins: tally.outcomes.wins.clone(),
            wins_in_order: tally.in_order.wins.clone(),
            draws: tally.outcomes.draws,
            win_shares: tally.outcomes.wins.iter().map(|&wins| Share::of(wins, games)).collect(),
            draw_share: Share::of(tally.outcomes.draws, games),
            mean_actions,
            sd_actions: mean_of(&|length| (length - mean_actions) * (length - mean_actions)).sqrt(),
            shortest: lengths.first().map_or(0, |&(length, _)| length),
            longest: lengths.last().map_or(0, |&(length, _)| length),
            lengths,
            openings,
        }
    }

    /// The lengths in at most `most` bars of equal width.
    pub fn histogram(&self, most: usize) -> Vec<Bar> {
        let width = (self.longest - self.shortest + 1).div_ceil(most.max(1));
        let starts = (self.shortest..=self.longest).step_by(width);
        let mut bars: Vec<_> = starts.map(|from| Bar { from, to: from + width - 1, games: 0 }).collect();
        for &(length, games) in &self.lengths {
            bars[(length - self.shortest) / width].games += games;
        }
        bars
    }

    /// In one sentence, whether the first to play has an advantage over the best of the others, at 95% confidence.
    pub fn verdict(&self) -> &'static str {
        let first = self.wins_in_order[0] as f64;
        let rival = self.wins_in_order[1..].iter().copied().max().unwrap_or(0) as f64;
        // A sign test on the games that one of the two won.
        if (first - rival).abs() <= Z_95 * (first + rival).sqrt() {
            "These games show no clear advantage for the first player."
        } else if first > rival {
            "The first player has an advantage."
        } else {
            "The first player is at a disadvantage."
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wilson_interval_matches_a_textbook_case() {
        let Share { low, high, .. } = Share::of(81, 263);
        assert_eq!(format!("{low:.4} {high:.4}"), "0.2553 0.3662");
    }

    #[test]
    fn lengths_are_summarised_and_every_game_is_in_a_bar() {
        let mut tally = Tally::new(2);
        tally.outcomes.draws = 4;
        tally.lengths.extend([(2, 2), (8, 2)]);
        let statistics = Statistics::of(&tally);
        assert_eq!((statistics.mean_actions, statistics.sd_actions), (5.0, 3.0));
        let bars: Vec<_> = statistics.histogram(3).iter().map(|bar| (bar.from, bar.to, bar.games)).collect();
        assert_eq!(bars, [(2, 4, 2), (5, 7, 0), (8, 10, 2)]);
    }
}
