//! What a review holds. Chances, losses and luck are in points of winning chance, from 0 to 100.

use parlour_core::Seat;
use serde::Serialize;

use crate::line::Line;
use crate::mark::Mark;

/// A game explained. Chances, losses and luck are in points of winning chance; a draw is worth half a win.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// The game's name in the catalog.
    pub game: String,
    /// Whether every turn was solved.
    pub exact: bool,
    /// A sentence on what is exact and what is an estimate.
    pub basis: String,
    /// The result and the turning point, in words.
    pub summary: String,
    /// Each seat's chances before the first turn.
    pub start: Vec<f64>,
    /// The finished turns, in order.
    pub turns: Vec<Turn>,
    /// The index in `turns` of the first that was looked at: 0, unless the review was stopped. The chances
    /// before it are not known, and only repeat its own.
    pub judged_from: usize,
    /// The index in `turns` of the fault that lost the game, or the win, if one did. The graph falls there.
    pub turning_point: Option<usize>,
    /// How each seat did.
    pub seats: Vec<SeatReview>,
    /// At most three, the weightiest first.
    pub lessons: Vec<Lesson>,
}

/// One turn of a review. Its seat's chances change by its `luck`, less its `loss`, plus its `surprise`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ReviewedTurn"))]
#[non_exhaustive]
pub struct Turn {
    /// Its place in the game, from 1.
    pub number: usize,
    /// Who played it.
    pub seat: Seat,
    /// How many actions came before its first decision.
    pub from: usize,
    /// How many actions came before the next turn.
    pub to: usize,
    /// Its actions, from the seat's first decision to its last.
    pub actions: Vec<String>,
    /// Whether it belongs to a random opening, which no player chose.
    pub opening: bool,
    /// Each seat's chances before it, and before its roll.
    pub before: Vec<f64>,
    /// Each seat's chances after it.
    pub chances: Vec<f64>,
    /// How good it was; `None` if it was not judged, and then `words` say why.
    pub mark: Option<Mark>,
    /// How many of its decisions had more than one way to go, if it was judged.
    pub choices: usize,
    /// What it gave away, against the best turn found.
    pub loss: f64,
    /// The same in the game's own points, in a game that has them.
    pub given_away: Option<f64>,
    /// What its roll, its draws and the hidden tiles were worth beyond the average.
    pub luck: Option<f64>,
    /// The change in the seat's chances that luck and loss do not explain: what the value had not seen coming.
    pub surprise: f64,
    /// Whether the judgement is proven.
    pub exact: bool,
    /// The judgement, in plain words.
    pub words: String,
    /// The kind of fault, as the title of its lesson, if a better turn was found.
    pub theme: Option<&'static str>,
    /// A better way to play from `from`.
    pub better: Option<Line>,
}

/// How one seat did over a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SeatReview {
    /// The player's name, or "Seat 1".
    pub name: String,
    /// How many turns were [`Mark::Best`].
    pub best: usize,
    /// How many were [`Mark::Good`].
    pub good: usize,
    /// How many were [`Mark::Inaccuracy`].
    pub inaccuracies: usize,
    /// How many were [`Mark::Mistake`].
    pub mistakes: usize,
    /// How many were [`Mark::Blunder`].
    pub blunders: usize,
    /// The sum of its turns' losses.
    pub lost: f64,
    /// How many of its decisions had a choice.
    pub choices: usize,
    /// What it lost for each of those. Luck does not move it.
    pub error_rate: Option<f64>,
    /// The sum of its turns' luck.
    pub luck: Option<f64>,
    /// The same, in plain words.
    pub words: String,
}

/// One thing to do better next time, with a position to try it in.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Lesson {
    /// The index in [`Review::turns`] of the turn that shows it best.
    pub turn: usize,
    /// Who played that turn.
    pub seat: Seat,
    /// That turn's [`Turn::from`], from which to try it again.
    pub from: usize,
    /// A heading of a few words.
    pub title: String,
    /// The advice, in a child's words.
    pub words: String,
}
