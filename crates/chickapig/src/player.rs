//! A player's score.

use std::cmp::Ordering;
use std::ops::AddAssign;

/// One player's score. `player += 1` scores a point, and `player < n` compares the score.
///
/// Anyone may look at a player:
///
/// ```
/// # use parlour_core::{Game, Options, Seat};
/// let mut referee = parlour_chickapig::Referee::new(&Options::default()).unwrap();
/// assert!(*referee.player(Seat::FIRST) < 1);
/// ```
///
/// Only the [`Referee`](crate::Referee) can award a point:
///
/// ```compile_fail,E0594
/// # use parlour_core::{Game, Options, Seat};
/// let mut referee = parlour_chickapig::Referee::new(&Options::default()).unwrap();
/// *referee.player(Seat::FIRST) += 1;
/// ```
///
/// Nor can anyone reach the score itself:
///
/// ```compile_fail,E0616
/// fn cheat(player: &mut parlour_chickapig::Player) {
///     player.score = 6;
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    score: u8,
}

impl Player {
    pub(crate) const fn new() -> Self {
        Self { score: 0 }
    }

    /// How many chickapigs have gone out.
    pub const fn score(&self) -> u8 {
        self.score
    }
}

impl AddAssign<u8> for Player {
    fn add_assign(&mut self, points: u8) {
        self.score = self.score.saturating_add(points);
    }
}

impl PartialEq<u8> for Player {
    fn eq(&self, points: &u8) -> bool {
        self.score == *points
    }
}

impl PartialOrd<u8> for Player {
    fn partial_cmp(&self, points: &u8) -> Option<Ordering> {
        self.score.partial_cmp(points)
    }
}
