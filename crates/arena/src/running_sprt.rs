//! The SPRT of a match, fed with its games.

use parlour_core::Seat;

use crate::Tournament;
use crate::schedule::Schedule;
use crate::statistics::{SprtState, Verdict};
use crate::summary::{SeenGames, Summaries};

/// After this many pairs in a row with no new game, more games would say no more.
const MOST_STALE_PAIRS: usize = 100;

/// A test that reads pairs strictly in the schedule's order, so that quick games and threads cannot sway it.
pub(crate) struct RunningSprt {
    state: SprtState,
    schedule: Schedule,
    seen: SeenGames,
    stale_pairs: usize,
}

impl RunningSprt {
    pub(crate) fn of(tournament: &Tournament) -> Option<Self> {
        let (state, schedule) = (SprtState::new(tournament.settings.sprt?), tournament.schedule.clone());
        Some(Self { state, schedule, seen: SeenGames::default(), stale_pairs: 0 })
    }

    /// Whether it has a verdict, or the players only repeat themselves.
    pub(crate) fn is_over(&self) -> bool {
        self.state.verdict != Verdict::Undecided || self.stale_pairs >= MOST_STALE_PAIRS
    }

    /// Reads on to the first pair that is not finished, or to its end.
    pub(crate) fn advance(&mut self, summaries: &Summaries) -> SprtState {
        while !self.is_over() && self.read_pair(summaries).is_some() {}
        self.state
    }

    fn read_pair(&mut self, summaries: &Summaries) -> Option<()> {
        let read = self.state.games();
        let fixtures = (read + 2 <= self.schedule.games()).then(|| self.schedule.fixtures(read / 2))?;
        let pair = fixtures.map(|fixture| Some((summaries.get(&fixture.index)?, fixture.players)));
        let (mut points, mut new_games) = (0.0, 0);
        for (summary, players) in pair.collect::<Option<Vec<_>>>()? {
            points += summary.share(if players[0] == 0 { Seat::FIRST } else { Seat::SECOND });
            new_games += usize::from(self.seen.is_new(&players, summary));
        }
        self.stale_pairs = if new_games == 0 { self.stale_pairs + 1 } else { 0 };
        self.state.add_pair(points, new_games);
        Some(())
    }
}
