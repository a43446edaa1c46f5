//! What a review holds. Chances, losses and luck are in points of winning chance, from 0 to 100.

use std::fmt;

use parlour_core::{Game, Seat};
use serde::Serialize;

use crate::advice::Line;
use crate::tutor::{Judgement, Outlook, Played};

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
    /// The index in `turns` of the fault that mattered most, among the seats that did not win.
    pub turning_point: Option<usize>,
    /// How each seat did.
    pub seats: Vec<SeatReview>,
}

/// One turn of a review.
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
    /// The seat's own actions.
    pub actions: Vec<String>,
    /// Each seat's chances after it.
    pub chances: Vec<f64>,
    /// How good it was; `None` if that would give away hidden tiles.
    pub mark: Option<Mark>,
    /// What it gave away, against the best turn found.
    pub loss: f64,
    /// What its roll, or its newly drawn tiles, were worth beyond the average.
    pub luck: Option<f64>,
    /// Whether the judgement is proven.
    pub exact: bool,
    /// The judgement, in plain words.
    pub words: String,
    /// A better way to play from `from`.
    pub better: Option<Line>,
}

impl Turn {
    pub(super) fn unjudged(number: usize, turn: &Played<impl Game>, outlook: &Outlook) -> Self {
        Self {
            number,
            seat: turn.seat,
            from: turn.history.len(),
            to: turn.end,
            actions: Vec::new(),
            chances: outlook.shares.iter().copied().map(points).collect(),
            mark: None,
            loss: 0.0,
            luck: None,
            exact: false,
            words: "Not judged until the game is over, as this player's tiles are secret.".to_owned(),
            better: None,
        }
    }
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
    /// The sum of its turns' luck.
    pub luck: Option<f64>,
    /// The same, in plain words.
    pub words: String,
}

/// How good a turn was. A worse mark is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// Nothing better was found.
    Best,
    /// It gave away less than 5 points.
    Good,
    /// It gave away 5 points or more, or overlooked a win on the spot in a game that was already decided.
    Inaccuracy,
    /// It gave away 10 points or more.
    Mistake,
    /// It gave away 15 points or more.
    Blunder,
}

impl Mark {
    pub(super) fn of(judgement: &Judgement) -> Self {
        match points(judgement.loss) {
            15.0.. => Self::Blunder,
            10.0.. => Self::Mistake,
            5.0.. => Self::Inaccuracy,
            _ if judgement.oversight => Self::Inaccuracy,
            _ if judgement.better.is_some() => Self::Good,
            _ => Self::Best,
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_fault(self) -> bool {
        self >= Self::Inaccuracy
    }

    /// `?!`, `?` or `??` as in chess; empty unless it is a fault.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Best | Self::Good => "",
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// A share of the game's point as points of winning chance, to one decimal.
pub(crate) fn points(share: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (1000.0 * share).round() / 10.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_change_at_5_10_and_15_points() {
        let mark = |loss| {
            let better = Some(Line::new(&["1"], String::new()));
            Mark::of(&Judgement { loss, oversight: false, exact: false, words: String::new(), better })
        };
        let marks = [0.049, 0.05, 0.099, 0.1, 0.149, 0.15].map(mark);
        let expected = ["good", "inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"];
        assert_eq!(marks.map(|mark| mark.to_string()), expected);
    }
}
