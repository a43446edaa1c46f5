//! What is kept of a finished game.

use std::collections::BTreeMap;
use std::time::Duration;

use parlour_core::{Concession, Seat, Winners};
use serde::{Deserialize, Serialize};

/// Outcomes by the game's index in the schedule.
pub(crate) type Outcomes = BTreeMap<usize, Outcome>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// The game's number, from 1.
    pub(crate) game: usize,
    pub(crate) winners: Winners,
    pub(crate) scores: Vec<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) forfeit: Option<Concession>,
    pub(crate) times: Vec<TurnTimes>,
}

impl Outcome {
    pub(crate) fn index(&self) -> usize {
        self.game - 1
    }

    pub(crate) fn share(&self, seat: Seat) -> f64 {
        self.winners.share(seat, self.scores.len())
    }

    /// Whether this could be one of `games` games with `seats` seats.
    pub(crate) fn fits(&self, games: usize, seats: usize) -> bool {
        let mut named = self.winners.seats().chain(self.forfeit.as_ref().map(|forfeit| forfeit.seat));
        (1..=games).contains(&self.game)
            && [self.scores.len(), self.times.len()] == [seats; 2]
            && named.all(|seat| seat.index() < seats)
    }
}

/// How long one player's turns took, in microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TurnTimes {
    pub(crate) turns: u64,
    pub(crate) total_us: u64,
    pub(crate) longest_us: u64,
}

impl TurnTimes {
    pub(crate) fn of(turn: Duration) -> Self {
        Self { turns: 1, total_us: turn.as_micros() as u64, longest_us: turn.as_micros() as u64 }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            turns: self.turns.saturating_add(other.turns),
            total_us: self.total_us.saturating_add(other.total_us),
            longest_us: self.longest_us.max(other.longest_us),
        }
    }
}
