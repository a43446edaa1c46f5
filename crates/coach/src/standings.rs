//! One person's results against the computer, and the `adaptive` level that follows them.

use std::collections::BTreeMap;

use parlour_catalog::Adaptive;
use parlour_core::{Participant, Seat, Winners};
use serde::Serialize;

use crate::error::CoachError;

/// The level of a game against computers that differ.
const MIXED: &str = "mixed";

/// How a game ended for the one person in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameResult {
    game: String,
    level: String,
    seat: Seat,
    seats: usize,
    /// `None` if the person left.
    winners: Option<Winners>,
    helped: bool,
}

impl GameResult {
    /// A game that the person in `seat` played to its end. `None` unless all the others are computers.
    pub fn finished(game: &str, players: &[Participant], seat: Seat, winners: Winners) -> Option<Self> {
        Some(Self { winners: Some(winners), ..Self::left(game, players, seat)? })
    }

    /// A game that the person in `seat` left: a loss, whoever plays on there. `None` as for [`Self::finished`].
    pub fn left(game: &str, players: &[Participant], seat: Seat) -> Option<Self> {
        players.get(seat.index())?;
        let level = |(_, player): (Seat, &Participant)| {
            let name = player.opponent.as_ref()?;
            Some(Adaptive::parse(name).map_or_else(|| name.to_lowercase(), |_| Adaptive::NAME.to_owned()))
        };
        let others = Seat::all(players.len()).zip(players).filter(|&(other, _)| other != seat);
        let mut levels: Vec<_> = others.map(level).collect::<Option<_>>()?;
        levels.dedup();
        let level = if levels.len() > 1 { MIXED.to_owned() } else { levels.pop()? };
        Some(Self { game: game.to_owned(), level, seat, seats: players.len(), winners: None, helped: false })
    }

    /// A game that the person in `seat` [finished](Self::finished) with these `winners`, or else [left](Self::left).
    pub fn ended(game: &str, players: &[Participant], seat: Seat, winners: Option<Winners>) -> Option<Self> {
        Some(Self { winners, ..Self::left(game, players, seat)? })
    }

    /// Says whether the person took a hint, retracted a finished turn, used Random play or tried again.
    #[must_use]
    pub fn helped(self, helped: bool) -> Self {
        Self { helped, ..self }
    }

    /// Whether it moves `adaptive`. Only such results need to be added in the order of play.
    pub fn moves_adaptive(&self) -> bool {
        self.level == Adaptive::NAME && !self.helped
    }

    /// The share of the game's point that each computer took, on average.
    fn computers_share(&self) -> f64 {
        let own = self.winners.map_or(0.0, |winners| winners.share(self.seat, self.seats));
        (1.0 - own) / (self.seats - 1) as f64
    }
}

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
/// use parlour_coach::{GameResult, Standings};
/// use parlour_core::{Participant, Seat, Winners};
///
/// let players = [Participant::person("You"), Participant::computer("Computer", "adaptive:30")];
/// let win = GameResult::finished("four", &players, Seat::FIRST, Winners::only(Seat::FIRST));
/// let standings: Standings = win.into_iter().collect();
/// assert_eq!(standings.rows()[0].wins, 1);
/// assert_eq!(standings.opponent("four", "adaptive")?, "adaptive:50");
/// # Ok::<(), parlour_coach::CoachError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    /// By game and level.
    rows: BTreeMap<(String, String), Standing>,
    /// By game.
    adaptive: BTreeMap<String, Adaptive>,
}

impl Standings {
    /// Counts one more game.
    pub fn add(&mut self, result: &GameResult) {
        self.add_many(result, 1);
    }

    /// Counts `games` that ended alike, as a database groups them. See [`GameResult::moves_adaptive`].
    pub fn add_many(&mut self, result: &GameResult, games: usize) {
        let GameResult { game, level, seat, .. } = result;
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
            *level = (0..games).fold(*level, |level, _| level.after(result.computers_share(), result.seats));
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

    /// The opponent to seat when this person asks for `name`: `adaptive` gets its strength, as `adaptive:42`.
    pub fn opponent(&self, game: &str, name: &str) -> Result<String, CoachError> {
        if Adaptive::named(name).is_none() {
            return Ok(name.to_owned());
        }
        Ok(self.adaptive(parlour_catalog::game(game)?.name()).to_string())
    }
}

impl Extend<GameResult> for Standings {
    fn extend<I: IntoIterator<Item = GameResult>>(&mut self, results: I) {
        results.into_iter().for_each(|result| self.add(&result));
    }
}

impl FromIterator<GameResult> for Standings {
    fn from_iter<I: IntoIterator<Item = GameResult>>(results: I) -> Self {
        let mut standings = Self::default();
        standings.extend(results);
        standings
    }
}

/// Where a game and its level stand in the catalog; what it does not list comes last.
fn menu_place(game: &str, level: &str) -> (usize, usize) {
    let listed = parlour_catalog::games().iter().enumerate().find(|(_, listed)| listed.name() == game);
    let Some((place, game)) = listed else { return (usize::MAX, 0) };
    (place, game.opponents().iter().position(|opponent| opponent.name == level).unwrap_or(usize::MAX))
}
