//! Players whose strength follows their results. Each starts afresh at every table.

use parlour_catalog::Adaptive;
use parlour_core::Seat;

use crate::schedule::Fixture;
use crate::settings::Player;
use crate::summary::GameSummary;

/// The learners at one table, each with its place among the players.
#[derive(Default)]
pub(crate) struct Learners(Vec<(usize, Adaptive)>);

impl Learners {
    pub(crate) fn at(table: &[usize], players: &[Player]) -> Self {
        let learner = |&player: &usize| Some((player, Adaptive::named(&players[player].opponent)?));
        Self(table.iter().filter_map(learner).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn of(&self, player: usize) -> Option<Adaptive> {
        self.iter().find(|&(learner, _)| learner == player).map(|(_, level)| level)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Adaptive)> {
        self.0.iter().copied()
    }

    pub(crate) fn learn(&mut self, fixture: &Fixture, summary: &GameSummary) {
        let seats = fixture.players.len();
        for (seat, player) in Seat::all(seats).zip(&fixture.players) {
            if let Some((_, level)) = self.0.iter_mut().find(|(learner, _)| learner == player) {
                *level = level.after(summary.share(seat), seats);
            }
        }
    }
}
