//! The SPRT of a match, fed with its games.

use parlour_core::Seat;

use crate::Tournament;
use crate::schedule::Schedule;
use crate::statistics::{SprtState, Verdict};
use crate::summary::Summaries;

/// A test that reads pairs strictly in the schedule's order, so that quick games and threads cannot sway it.
pub(crate) struct RunningSprt {
    state: SprtState,
    schedule: Schedule,
}

impl RunningSprt {
    pub(crate) fn of(tournament: &Tournament) -> Option<Self> {
        Some(Self { state: SprtState::new(tournament.settings.sprt?), schedule: tournament.schedule.clone() })
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.state.verdict != Verdict::Undecided
    }

    /// Reads on to the first pair that is not finished, or to a verdict.
    pub(crate) fn advance(&mut self, summaries: &Summaries) -> SprtState {
        while !self.is_decided()
            && let Some(points) = self.next_pair(summaries)
        {
            self.state.add_pair(points);
        }
        self.state
    }

    fn next_pair(&self, summaries: &Summaries) -> Option<f64> {
        let read = self.state.games();
        let fixtures = (read + 2 <= self.schedule.games()).then(|| self.schedule.fixtures(read / 2))?;
        let seat_of_first = |players: &[usize]| if players[0] == 0 { Seat::FIRST } else { Seat::SECOND };
        fixtures
            .map(|fixture| Some(summaries.get(&fixture.index)?.share(seat_of_first(&fixture.players))))
            .sum()
    }
}
