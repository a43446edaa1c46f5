//! What is kept of a finished game.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use parlour_core::{Concession, History, Seat, Winners};
use serde::{Deserialize, Serialize};

/// Summaries by the game's index in the schedule.
pub(crate) type Summaries = BTreeMap<usize, GameSummary>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameSummary {
    /// The game's number, from 1.
    pub(crate) game: usize,
    pub(crate) winners: Winners,
    pub(crate) scores: Vec<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) forfeit: Option<Concession>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) faults: Vec<Fault>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) remarks: Vec<Remark>,
    /// For each seat, the share of the point that the dice or tiles gave it; empty if that was not measured.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) luck: Vec<f32>,
    pub(crate) times: Vec<TurnTimes>,
    /// A hash of its actions, by which a repeat is known. Folders before version 3 have none.
    #[serde(default)]
    pub(crate) fingerprint: Option<u64>,
}

/// What a level said of some of its moves, such as that it could not solve them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub(crate) seat: Seat,
    pub(crate) text: String,
    pub(crate) moves: u32,
}

/// FNV-1a, cut to what JavaScript reads exactly. Saved folders depend on it.
pub(crate) fn fingerprint(history: &History) -> u64 {
    let bytes = history.events().flat_map(|event| event.text.bytes().chain([b' ']));
    bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
        >> 11
}

/// Tells a new game from one that the same players have played before, action for action, in the same seats.
#[derive(Default)]
pub(crate) struct SeenGames(HashSet<(Vec<usize>, u64)>);

impl SeenGames {
    pub(crate) fn is_new(&mut self, players: &[usize], summary: &GameSummary) -> bool {
        summary.fingerprint.is_none_or(|fingerprint| self.0.insert((players.to_vec(), fingerprint)))
    }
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

    /// Luck is 0 on average, so a game in which it was not measured counts as it ended.
    pub(crate) fn share_without_luck(&self, seat: Seat) -> f64 {
        self.share(seat) - self.luck.get(seat.index()).copied().map_or(0.0, f64::from)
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
            && [0, seats].contains(&self.luck.len())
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
