//! What a column, or a position, holds for the player to move.

use std::sync::LazyLock;

use parlour_core::Seat;
use parlour_search::Value;
use parlour_solver::Position;
use serde::Serialize;

use crate::chances::{Evidence, Model};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::read(include_str!("weights.txt")));

/// How a game ends with best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ColumnOutcome"))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The player to move wins.
    Win,
    /// Nobody wins.
    Draw,
    /// The other player wins.
    Loss,
}

/// A win or a loss counts the winner's own moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prospect {
    Wins(usize),
    Draws,
    Loses(usize),
    /// The estimated share of the point.
    Open(f64),
}

impl Prospect {
    pub(super) fn of_score(position: &Position, score: i32) -> Self {
        let empty = position.geometry().cells() - position.ply();
        let distance = |slots: usize| (slots.div_ceil(2) + 1).saturating_sub(score.unsigned_abs() as usize);
        match score {
            1.. => Self::Wins(distance(empty)),
            0 => Self::Draws,
            _ => Self::Loses(distance(empty.saturating_sub(1))),
        }
    }

    pub(super) fn of_value(value: Value) -> Self {
        match value.moves_to_end().map(|moves| moves.div_ceil(2) as usize) {
            Some(moves) if value > Value::EVEN => Self::Wins(moves),
            Some(moves) => Self::Loses(moves),
            None => Self::Open(MODEL.shares(&evidence(Seat::FIRST, value))[0]),
        }
    }

    pub(super) fn share(self) -> f64 {
        match self {
            Self::Wins(_) => 1.0,
            Self::Draws => 0.5,
            Self::Loses(_) => 0.0,
            Self::Open(share) => share,
        }
    }

    pub(super) fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Wins(_) => Some(Outcome::Win),
            Self::Draws => Some(Outcome::Draw),
            Self::Loses(_) => Some(Outcome::Loss),
            Self::Open(_) => None,
        }
    }

    pub(super) fn moves(self) -> Option<usize> {
        if let Self::Wins(moves) | Self::Loses(moves) = self { Some(moves) } else { None }
    }

    pub(crate) fn percent(self) -> u32 {
        ((100.0 * self.share()).round() as u32).clamp(1, 99)
    }

    /// At most four characters.
    pub(super) fn label(self) -> String {
        match self {
            Self::Wins(moves) => format!("W{moves}"),
            Self::Draws => "D".to_owned(),
            Self::Loses(moves) => format!("L{moves}"),
            Self::Open(_) => format!("{}%", self.percent()),
        }
    }
}

/// The solver's score for a win in `moves` from `position`.
pub(super) fn score_of_win(position: &Position, moves: usize) -> i32 {
    (position.geometry().cells() - position.ply()).div_ceil(2) as i32 + 1 - moves as i32
}

/// What a search's `value` for `mover` says about who will win.
pub(super) fn evidence(mover: Seat, value: Value) -> Evidence {
    if value.moves_to_end().is_some() {
        return Evidence::Certain(
            Seat::all(2).map(|seat| f64::from((seat == mover) == (value > Value::EVEN))).collect(),
        );
    }
    let logit = f64::from(value.points()) / 1000.0;
    Evidence::for_one_of_two(mover, [logit, 1.0, 0.0])
}
