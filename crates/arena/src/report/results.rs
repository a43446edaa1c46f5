//! The results of a run, as data.

use std::collections::HashMap;

use parlour_core::Options;
use serde::Serialize;

use super::count::Count;
use super::figures::{Incident, Learnt, Pairing, Remarked, Standing, Timing};

use crate::running_sprt::RunningSprt;
use crate::schedule::Schedule;
use crate::statistics::SprtState;
use crate::summary::Summaries;
use crate::{Shard, Tournament};

/// The results of a run. It serialises as `parlour arena --json`, and displays as the tables for a terminal.
#[derive(Debug, Serialize)]
pub struct Report {
    pub(super) game: String,
    pub(super) options: Options,
    pub(super) seed: u64,
    pub(super) games: usize,
    pub(super) complete: bool,
    /// The games that were no repeat of an earlier one.
    pub(super) distinct_games: usize,
    pub(super) players: Vec<Standing>,
    pub(super) pairings: Vec<Pairing>,
    pub(super) forfeits: Vec<Incident>,
    pub(super) faults: Vec<Incident>,
    pub(super) remarks: Vec<Remarked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sprt: Option<SprtState>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) adaptive: Vec<Learnt>,
    /// Kept apart from `players`, as the only part that differs when a run is repeated.
    pub(super) timing: Vec<Timing>,
    #[serde(skip)]
    pub(super) shard: Option<Shard>,
    #[serde(skip)]
    pub(super) schedule: Schedule,
    #[serde(skip)]
    pub(super) summaries: Summaries,
}

impl Report {
    pub(crate) fn new(tournament: &Tournament, mut summaries: Summaries, shard: Option<Shard>) -> Self {
        let mut test = RunningSprt::of(tournament).filter(|_| shard.is_none());
        let sprt = test.as_mut().map(|test| test.advance(&summaries));
        let decided = sprt.filter(|_| test.is_some_and(|test| test.is_over()));
        if let Some(sprt) = decided {
            // Which later games happened to finish is a matter of threads.
            summaries.split_off(&sprt.games());
        }
        let count = Count::of(tournament, &summaries);
        let Tournament { settings, schedule, .. } = tournament;
        Self {
            game: settings.game.clone(),
            options: settings.options.clone(),
            seed: settings.seed,
            games: summaries.len(),
            distinct_games: count.distinct_games(),
            complete: decided.is_some() || summaries.len() == schedule.games(),
            players: count.standings(),
            pairings: count.pairings(),
            adaptive: count.learnt(),
            timing: count.timing(),
            remarks: count.remarks.into_values().collect(),
            forfeits: count.forfeits,
            faults: count.faults,
            sprt,
            shard,
            schedule: schedule.clone(),
            summaries,
        }
    }

    /// Each player's results, in the order of the settings.
    pub fn players(&self) -> &[Standing] {
        &self.players
    }

    /// Whether every game of the whole tournament was played, or its SPRT came to an end.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// What a reader of the standings alone would miss, a sentence for each.
    pub fn notes(&self) -> Vec<String> {
        self.repeats().into_iter().chain(self.remarks.iter().map(ToString::to_string)).collect()
    }

    pub(super) fn has_luck(&self) -> bool {
        self.players.iter().any(|player| player.without_luck.is_some())
    }

    /// A sentence on the repeats, if there were any.
    fn repeats(&self) -> Option<String> {
        let advice = if 2 * self.distinct_games < self.games {
            " Vary them with --opening or --openings."
        } else {
            ""
        };
        (self.distinct_games < self.games).then(|| {
            format!(
                "Only {} of the {} games are distinct. The others repeat them, and do not narrow the error bars.{advice}",
                self.distinct_games, self.games
            )
        })
    }

    /// The score of each player against each that it has met, by their places in the settings.
    pub(super) fn scores(&self) -> HashMap<(usize, usize), f64> {
        let both_ways = |&Pairing { places: [first, second], score, .. }: &Pairing| {
            [((first, second), score), ((second, first), 1.0 - score)]
        };
        self.pairings.iter().flat_map(both_ways).collect()
    }

    /// The players' places in the settings, from the highest rating down, and then those that have not played.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<_> = (0..self.players.len()).collect();
        ranking.sort_by(|&a, &b| self.players[b].elo.total_cmp(&self.players[a].elo));
        ranking.sort_by_key(|&player| self.players[player].games() == 0);
        ranking
    }
}
