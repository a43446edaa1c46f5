//! What a tournament showed: as data, as text and as CSV.

mod count;
mod figures;
mod spreadsheet;
mod text;

use parlour_core::Options;
use serde::Serialize;

pub use figures::Standing;
use figures::{Incident, Learnt, Pairing, Timing};

use crate::outcome::Outcomes;
use crate::schedule::Schedule;
use crate::statistics::{SprtState, Verdict};
use crate::trial::Trial;
use crate::{Shard, Tournament};

/// The results of a run. It serialises as `parlour arena --json`, and displays as the tables for a terminal.
#[derive(Debug, Serialize)]
pub struct Report {
    game: String,
    options: Options,
    seed: u64,
    games: usize,
    complete: bool,
    players: Vec<Standing>,
    pairings: Vec<Pairing>,
    forfeits: Vec<Incident>,
    faults: Vec<Incident>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtState>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    adaptive: Vec<Learnt>,
    /// Kept apart from `players`, as the only part that differs when a run is repeated.
    timing: Vec<Timing>,
    #[serde(skip)]
    shard: Option<Shard>,
    #[serde(skip)]
    schedule: Schedule,
    #[serde(skip)]
    outcomes: Outcomes,
}

impl Report {
    pub(crate) fn new(tournament: &Tournament, mut outcomes: Outcomes, shard: Option<Shard>) -> Self {
        let sprt =
            Trial::of(tournament).filter(|_| shard.is_none()).map(|mut trial| trial.advance(&outcomes));
        let decided = sprt.filter(|sprt| sprt.verdict != Verdict::Undecided);
        if let Some(sprt) = decided {
            // Which later games happened to finish is a matter of threads.
            outcomes.split_off(&sprt.games());
        }
        let count = count::Count::of(tournament, &outcomes);
        let Tournament { settings, schedule, .. } = tournament;
        Self {
            game: settings.game.clone(),
            options: settings.options.clone(),
            seed: settings.seed,
            games: outcomes.len(),
            complete: decided.is_some() || outcomes.len() == schedule.games(),
            players: count.standings(),
            pairings: count.pairings(),
            adaptive: count.learnt(),
            timing: count.timing(),
            forfeits: count.forfeits,
            faults: count.faults,
            sprt,
            shard,
            schedule: schedule.clone(),
            outcomes,
        }
    }

    /// Each player's results, in the order of the settings.
    pub fn players(&self) -> &[Standing] {
        &self.players
    }

    /// Whether every game of the whole tournament was played, or its SPRT came to a verdict.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The players' places in the settings, from the highest rating down.
    fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<_> = (0..self.players.len()).collect();
        ranking.sort_by(|&a, &b| self.players[b].elo.total_cmp(&self.players[a].elo));
        ranking
    }
}
