//! One person's results against the computer, and the `adaptive` level that follows them.

use std::collections::BTreeMap;

use parlour_catalog::Adaptive;
use parlour_core::Winners;
use serde::Serialize;

use crate::solo_result::SoloResult;

/// A player's finished games of one kind against one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Standing {
    /// The game's name in the catalog.
    pub game: String,
    /// The computer's level, or `mixed` for several.
    pub level: String,
    /// Games won alone.
    pub wins: usize,
    /// Games drawn, and wins shared.
    pub draws: usize,
    /// Games lost or left.
    pub losses: usize,
    /// Games played with help. They are in no other count.
    pub helped: usize,
    /// For `adaptive`, the strength of its next game, from 0 to 100.
    pub strength: Option<u8>,
}

/// One person's record, added up from their results, the oldest first.
///
/// ```
/// use parlour_core::{Participant, Seat, Winners};
/// use parlour_sitting::{SoloResult, Standings};
///
/// let players = [Participant::person("You"), Participant::computer("Computer", "adaptive:30")];
/// let win = SoloResult::of("four", &players, Some(Winners::only(Seat::FIRST)));
/// let standings: Standings = win.iter().collect();
/// assert_eq!((standings.rows()[0].wins, standings.adaptive("four").strength()), (1, 50));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    /// By game and level.
    rows: BTreeMap<(String, String), Standing>,
    /// By game.
    adaptive: BTreeMap<String, Adaptive>,
}

impl Standings {
    /// Counts `games` that ended alike. Only those that [move `adaptive`](SoloResult::moves_adaptive) need be in order.
    pub fn add(&mut self, result: &SoloResult, games: usize) {
        let (SoloResult { game, seat, .. }, Some(level)) = (result, result.level()) else { return };
        let row = self.rows.entry((game.clone(), level.clone())).or_insert_with(|| Standing {
            game: game.clone(),
            level: level.clone(),
            wins: 0,
            draws: 0,
            losses: 0,
            helped: 0,
            strength: (level == Adaptive::NAME).then(|| Adaptive::default().strength()),
        });
        *match result.winners {
            _ if result.helped => &mut row.helped,
            Some(winners) if winners.sole() == Some(*seat) => &mut row.wins,
            Some(winners) if winners == Winners::DRAW || winners.contains(*seat) => &mut row.draws,
            _ => &mut row.losses,
        } += games;
        if result.moves_adaptive() {
            let level = self.adaptive.entry(game.clone()).or_default();
            *level = (0..games)
                .fold(*level, |level, _| level.after(result.computers_share(), result.players.len()));
            row.strength = Some(level.strength());
        }
    }

    /// The results against each level that has been played, in menu order.
    pub fn rows(&self) -> Vec<Standing> {
        let mut rows: Vec<_> = self.rows.values().cloned().collect();
        rows.sort_by_key(|row| menu_place(&row.game, &row.level));
        rows
    }

    /// The `adaptive` level as it now stands in the game with this catalog name.
    pub fn adaptive(&self, game: &str) -> Adaptive {
        self.adaptive.get(game).copied().unwrap_or_default()
    }
}

impl<'a> FromIterator<&'a SoloResult> for Standings {
    fn from_iter<I: IntoIterator<Item = &'a SoloResult>>(results: I) -> Self {
        let mut standings = Self::default();
        results.into_iter().for_each(|result| standings.add(result, 1));
        standings
    }
}

/// Where a game and its level stand in the catalog; what it does not list comes last.
fn menu_place(game: &str, level: &str) -> (usize, usize) {
    let listed = parlour_catalog::games().iter().enumerate().find(|(_, listed)| listed.name() == game);
    let Some((place, game)) = listed else { return (usize::MAX, 0) };
    (place, game.opponents().iter().position(|opponent| opponent.name == level).unwrap_or(usize::MAX))
}
