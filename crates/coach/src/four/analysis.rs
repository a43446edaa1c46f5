//! The analysis board: what each column is worth.

use std::time::Duration;

use parlour_catalog::AnyView;
use parlour_core::{Stop, Winners};
use parlour_four::{Column, Four, Slot};
use parlour_solver::{Limits, Solver};
use serde::Serialize;
use web_time::Instant;

use super::prospect::{Outcome, Prospect};
use super::solving::{ESTIMATE_NODES, Situation, estimates};
use crate::chances::points;
use crate::error::CoachError;
use crate::facts::four::Forecast;

/// What each column of a Four-in-a-Row position is worth to the player to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Analysis {
    /// Whether every column was solved.
    pub exact: bool,
    /// The verdict on the position, in plain words.
    pub words: String,
    /// The columns that can be played, from the left.
    pub columns: Vec<ColumnAnalysis>,
}

/// What one column is worth to the player to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ColumnAnalysis {
    /// Its number, from 1.
    pub column: usize,
    /// The solver's score, if it answered in time.
    pub score: Option<i32>,
    /// How the game ends with best play, if that is proven.
    pub outcome: Option<Outcome>,
    /// How many moves the winner still makes, this one included if it is the winner's.
    pub moves: Option<usize>,
    /// The winning chances, from 0 to 100.
    pub chances: f64,
    /// Whether the solver answered in time.
    pub exact: bool,
    /// Whether no column is known or thought to be better.
    pub best: bool,
    /// At most four characters, such as `W9`, `D`, `L4` or `61%`.
    pub label: String,
    /// The same, as a sentence.
    pub words: String,
}

/// Whether every token of `earlier` is also in `later`, as it is or in a mirror. Both are of one board.
#[doc(hidden)]
pub fn continues(later: &dyn AnyView, earlier: &dyn AnyView) -> bool {
    let (Some(later), Some(earlier)) = (later.typed::<Four>(), earlier.typed::<Four>()) else { return false };
    let (later, earlier) = (&later.scene, &earlier.scene);
    let keeps = |(now, then): (Column, Column)| {
        (0..earlier.height()).all(|row| {
            let token = earlier.token(Slot { column: then, row });
            token.is_none() || token == later.token(Slot { column: now, row })
        })
    };
    later.columns().zip(earlier.columns()).all(keeps)
        || later.columns().rev().zip(earlier.columns()).all(keeps)
}

/// Solves each column of a Four-in-a-Row view. Those still unsolved after `limit`, or `stop`, are estimated.
pub fn analyse(view: &dyn AnyView, limit: Duration, stop: &Stop) -> Result<Analysis, CoachError> {
    let view = view.typed::<Four>().ok_or(CoachError::Unsupported)?;
    if let Some(winners) = view.winners {
        let words = Winners::sole(winners)
            .map_or_else(|| "The game is drawn.".to_owned(), |seat| format!("Seat {seat} has won."));
        return Ok(Analysis { exact: true, words, columns: Vec::new() });
    }
    let (situation, flag) = (Situation::of_view(view), stop.flag());
    let limits = Instant::now()
        .checked_add(limit)
        .map_or(Limits::NONE, |end| Limits::NONE.deadline(end))
        .cancel(&flag);
    let mut solver = Solver::new();
    let mut weighed: Vec<_> = estimates(&situation.state, ESTIMATE_NODES, stop)
        .into_iter()
        .map(|(column, value)| {
            let score = situation
                .after(column)
                .position
                .and_then(|next| solver.solve(&next, &limits).ok())
                .map(|score| -score);
            let proven =
                situation.position.zip(score).map(|(position, score)| Prospect::of_score(&position, score));
            (column, proven.unwrap_or_else(|| Prospect::of_value(value)), score)
        })
        .collect();
    weighed.sort_by_key(|&(column, ..)| column);
    Ok(conclude(&weighed))
}

/// A number by which prospects sort: a quicker win is better, and so is a slower loss.
fn worth(prospect: Prospect) -> f64 {
    match prospect {
        Prospect::Wins(moves) => 1000.0 - moves as f64,
        Prospect::Loses(moves) => moves as f64 - 1000.0,
        _ => points(prospect.share()),
    }
}

fn conclude(weighed: &[(Column, Prospect, Option<i32>)]) -> Analysis {
    let exact = weighed.iter().all(|(.., score)| score.is_some());
    let prospects = weighed.iter().map(|&(_, prospect, _)| prospect);
    let best = prospects.max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(Prospect::Draws);
    let describe = |&(column, prospect, score): &(Column, Prospect, Option<i32>)| ColumnAnalysis {
        column: column.number(),
        score,
        outcome: prospect.outcome(),
        moves: prospect.moves(),
        chances: points(prospect.share()),
        exact: score.is_some(),
        best: worth(prospect) >= worth(best),
        label: prospect.label(),
        words: format!("Column {column} {}.", Forecast { prospect, exact: score.is_some() }),
    };
    let basis = if exact || best.moves().is_some() { "With best play" } else { "By estimate" };
    let words = format!("{basis}, the player to move {}.", Forecast { prospect: best, exact });
    Analysis { exact, words, columns: weighed.iter().map(describe).collect() }
}
