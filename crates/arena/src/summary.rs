//! What is kept of a finished game.

use std::collections::BTreeMap;
use std::time::Duration;

use parlour_core::{Concession, Seat, Winners};
use serde::{Deserialize, Serialize};

/// Summaries by the game's index in the schedule.
pub(crate) type Summaries = BTreeMap<usize, GameSummary>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameSummary {
    /// The game's number, from 1.
    pub(crate) game: usize,
    pub(crate) winners: Winners,
    pub(crate) scores: Vec<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) forfeit: Option<Concession>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) faults: Vec<Fault>,
    pub(crate) times: Vec<TurnTimes>,
}

/// Something wrong with a program that showed only once the game was over. The result stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub(crate) seat: Seat,
    pub(crate) reason: String,
}

impl GameSummary {
    pub(crate) fn index(&self) -> usize {
        self.game - 1
    }

    pub(crate) fn share(&self, seat: Seat) -> f64 {
        self.winners.share(seat, self.scores.len())
    }

    /// Why `seat` forfeited, if it did.
    pub(crate) fn forfeit_of(&self, seat: Seat) -> Option<&str> {
        self.forfeit.as_ref().filter(|forfeit| forfeit.seat == seat).map(|forfeit| forfeit.reason.as_str())
    }

    pub(crate) fn fault_of(&self, seat: Seat) -> Option<&str> {
        self.faults.iter().find(|fault| fault.seat == seat).map(|fault| fault.reason.as_str())
    }

    pub(crate) fn finish_of(&self, seat: Seat) -> Finish {
        match self.winners {
            winners if winners.sole() == Some(seat) => Finish::Won,
            winners if winners == Winners::DRAW || winners.contains(seat) => Finish::Drew,
            _ if self.forfeit_of(seat).is_some() => Finish::Forfeited,
            _ => Finish::Lost,
        }
    }

    /// Whether this could be one of `games` games with `seats` seats.
    pub(crate) fn fits(&self, games: usize, seats: usize) -> bool {
        let mut named = self.winners.seats().chain(self.forfeit.as_ref().map(|forfeit| forfeit.seat));
        (1..=games).contains(&self.game)
            && [self.scores.len(), self.times.len()] == [seats; 2]
            && named.all(|seat| seat.index() < seats)
    }
}

/// How a game ended for one seat, from the worst. A shared win is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Finish {
    Forfeited,
    Lost,
    Drew,
    Won,
}

impl Finish {
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Forfeited => "forfeited",
            Self::Lost => "lost",
            Self::Drew => "drew",
            Self::Won => "won",
        }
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
