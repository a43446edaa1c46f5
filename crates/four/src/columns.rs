//! What each column is worth, as the solver's users like it told.

use std::time::Duration;

use parlour_coach::chance_in_percent;
use parlour_core::{Rng, Stop, Thinking, View, Winners};
use parlour_search::{Analyser, Budget, Candidate, Question};
use serde::Serialize;
use web_time::Instant;

use crate::commentary::prospect::{Forecast, Prospect};
use crate::{Column, Four, FourAnalyser, Scene, Slot};

/// A budget that no board which has a time limit runs out of.
const NODES: u64 = 1 << 40;

/// How a game ends with best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ColumnResult {
    /// The player to move wins.
    Win,
    /// Nobody wins.
    Draw,
    /// The other player wins.
    Loss,
}

/// What each column of a Four-in-a-Row position is worth to the player to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Columns {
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
    pub outcome: Option<ColumnResult>,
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
pub fn continues(later: &Scene, earlier: &Scene) -> bool {
    let keeps = |(now, then): (Column, Column)| {
        (0..earlier.height()).all(|row| {
            let token = earlier.token(Slot { column: then, row });
            token.is_none() || token == later.token(Slot { column: now, row })
        })
    };
    later.columns().zip(earlier.columns()).all(keeps)
        || later.columns().rev().zip(earlier.columns()).all(keeps)
}

/// Solves each column. Those still unsolved after `limit`, or `stop`, are estimated.
pub fn columns(view: &View<Four>, limit: Duration, stop: &Stop) -> Columns {
    if let Some(winners) = view.winners {
        let words = Winners::sole(winners)
            .map_or_else(|| "The game is drawn.".to_owned(), |seat| format!("Seat {seat} has won."));
        return Columns { exact: true, words, columns: Vec::new() };
    }
    let thinking = Thinking::new(Rng::new(0)).until(Instant::now().checked_add(limit)).stopped_by(stop);
    let (seat, question) = (view.scene.0.board().mover(), Question::top(view.scene.width()));
    let found = FourAnalyser::default().analyse(
        &view.scene,
        &question,
        &mut Budget::new(&thinking, NODES),
        &mut Rng::new(0),
    );
    let best = Forecast::of(&found[0], seat);
    let describe = |candidate: &Candidate<Four>| {
        let (column, forecast) = (candidate.turn[0], Forecast::of(candidate, seat));
        let (outcome, label) = match forecast.prospect {
            Prospect::Wins(moves) => (Some(ColumnResult::Win), format!("W{moves}")),
            Prospect::Draws => (Some(ColumnResult::Draw), "D".to_owned()),
            Prospect::Loses(moves) => (Some(ColumnResult::Loss), format!("L{moves}")),
            Prospect::Open(percent) => (None, format!("{percent}%")),
        };
        ColumnAnalysis {
            column: column.number(),
            score: forecast.exact.then(|| candidate.estimate.lead(seat) as i32),
            outcome,
            moves: candidate.distance.map(|distance| distance.turns),
            chances: chance_in_percent(candidate.estimate.chance(seat), candidate.exact),
            exact: forecast.exact,
            best: forecast.prospect == best.prospect,
            label,
            words: format!("Column {column} {forecast}."),
        }
    };
    let mut columns: Vec<_> = found.iter().map(describe).collect();
    columns.sort_by_key(|column| column.column);
    let exact = columns.iter().all(|column| column.exact);
    let basis = if exact || found[0].distance.is_some() { "With best play" } else { "By estimate" };
    Columns { exact, words: format!("{basis}, the player to move {}.", Forecast { exact, ..best }), columns }
}
