//! The parts of a report.

use std::fmt;

use parlour_core::text::counted;
use serde::Serialize;

/// One player's results.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The player's name.
    pub name: String,
    /// Games won alone.
    pub wins: usize,
    /// Games drawn, or won together with others.
    pub draws: usize,
    /// Games lost, forfeits included.
    pub losses: usize,
    /// Games lost by a late, illegal or missing reply.
    pub forfeits: usize,
    /// Games whose result stands, though the program was then found to have crashed or to be out of step.
    pub faults: usize,
    /// The rating. All players' ratings average 0.
    pub elo: f64,
    /// Half the width of a 95% interval for the rating.
    pub elo_error: f64,
    /// The mean share of a game's point, from 0 to 1.
    pub score: f64,
    /// Half the width of a 95% interval for the score.
    pub score_error: f64,
    /// The same with luck taken out, in a game that has dice or tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without_luck: Option<WithoutLuck>,
}

/// A score less what the dice or tiles gave. It measures the same strength with less noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WithoutLuck {
    /// From 0 to 1.
    pub score: f64,
    /// Half the width of a 95% interval.
    pub score_error: f64,
    /// The ends of that interval, within 0 and 1.
    pub score_interval: [f64; 2],
}

impl Standing {
    pub(super) fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }
}

/// How the first of two players did against the second, in the games that they shared.
#[derive(Debug, Serialize)]
pub(super) struct Pairing {
    #[serde(skip)]
    pub(super) places: [usize; 2],
    pub(super) players: [String; 2],
    pub(super) wins: usize,
    pub(super) draws: usize,
    pub(super) losses: usize,
    pub(super) distinct_games: usize,
    pub(super) score: f64,
    /// How far a 95% interval reaches to each side, where it has the room.
    pub(super) score_error: f64,
    /// The ends of that interval, within 0 and 1.
    pub(super) score_interval: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) without_luck: Option<WithoutLuck>,
}

/// A forfeit, or a fault that showed after a game.
#[derive(Debug, Serialize)]
pub(super) struct Incident {
    pub(super) game: usize,
    pub(super) player: String,
    pub(super) reason: String,
}

/// What a level said of some of its moves, such as that it played them as another level.
#[derive(Debug, Serialize)]
pub(super) struct Remarked {
    pub(super) player: String,
    pub(super) moves: usize,
    pub(super) games: usize,
    pub(super) text: String,
}

impl fmt::Display for Remarked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, games) = (counted(self.moves, "move"), counted(self.games, "game"));
        write!(f, "{} said of {moves} in {games}: \"{}\"", self.player, self.text)
    }
}

/// The strength that a learner came to at one table.
#[derive(Debug, Serialize)]
pub(super) struct Learnt {
    pub(super) player: String,
    pub(super) against: Vec<String>,
    pub(super) strength: u32,
}

#[derive(Debug, Serialize)]
pub(super) struct Timing {
    pub(super) name: String,
    pub(super) turns: u64,
    pub(super) mean_ms: f64,
    pub(super) max_ms: f64,
}

impl Timing {
    /// One of its figures, or a dash if no turn was timed.
    pub(super) fn shown(&self, ms: f64) -> String {
        if self.turns == 0 { "-".to_owned() } else { format!("{ms:.1}") }
    }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// An error bar in points of percent.
pub(super) fn plus_minus(error: f64) -> String {
    format!("±{:.1}", 100.0 * error)
}
