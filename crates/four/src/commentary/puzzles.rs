//! "Win in N", with a single right first move.

use std::ops::RangeInclusive;

use parlour_coach::english::{counted, paragraph};
use parlour_coach::{Grade, Puzzles, Ruling, Task, Verdict};
use parlour_core::Game;
use parlour_search::{after, legal};
use parlour_solver::{Limits, Position, Solver};

use super::reasons::{merit, must_block};
use crate::{Column, Four};

/// The solver's score for a win in `moves` from `position`.
fn score_of_win(position: &Position, moves: usize) -> i32 {
    (position.geometry().cells() - position.ply()).div_ceil(2) as i32 + 1 - moves as i32
}

/// Proves short wins.
struct Prover(Solver);

impl Prover {
    fn new() -> Self {
        Self(Solver::new().with_memory(1 << 20).with_book(false))
    }

    /// Whether the player who has just moved has won, or will with at most `moves` more.
    fn is_beaten(&mut self, position: &Position, moves: usize) -> bool {
        let mut loses = |next: Position| {
            let target = score_of_win(&next, moves).max(1);
            !next.is_over() && self.0.solve_between(&next, target - 1, target, &Limits::NONE) == Ok(target)
        };
        position.is_won()
            || moves > 0 && !position.is_over() && position.children().all(|(_, next)| loses(next))
    }

    /// The fewest moves, up to `most`, with which the player to move wins.
    fn moves_to_win(&mut self, position: &Position, most: usize) -> Option<usize> {
        (1..=most).find(|moves| position.children().any(|(_, next)| self.is_beaten(&next, moves - 1)))
    }

    /// The reply that wins, or else holds out longest against a win in `moves`. Of equals, a block.
    fn defence(&mut self, state: &Four, position: &Position, moves: usize) -> Option<Column> {
        let block = must_block(state);
        let width = position.geometry().width();
        legal(state).into_iter().max_by_key(|&column| {
            let next = position.play(column.index()).ok();
            let lasts = next.and_then(|next| self.moves_to_win(&next, moves)).unwrap_or(usize::MAX);
            let centrality = column.index().min(width - 1 - column.index());
            (next.is_some_and(|next| next.is_won()), lasts, block == Some(column), centrality)
        })
    }
}

fn moves_to_win(task: &Task<Four>) -> usize {
    task.solution.len().div_ceil(2)
}

pub(super) struct WinInN;

impl Puzzles<Four> for WinInN {
    fn bank(&self) -> &'static str {
        include_str!("puzzles.txt")
    }

    fn prompt(&self, task: &Task<Four>) -> String {
        format!("Win in {} of your own moves. Only one first move does it.", moves_to_win(task))
    }

    fn explain(&self, task: &Task<Four>) -> String {
        let step = |(ply, &column): (usize, &Column)| {
            if ply.is_multiple_of(2) {
                let facts = merit(&after(task.start(), &task.solution[..ply]), column);
                format!("Column {column}: {}", paragraph(facts))
            } else {
                format!("The opponent plays {column}.")
            }
        };
        paragraph(task.solution.iter().enumerate().map(step))
    }

    fn rule(&self, task: &Task<Four>, played: &[Column]) -> Ruling<Column> {
        let state = after(task.start(), played);
        let position = state.for_solver().expect("puzzles are on the standard board");
        let moves_left = moves_to_win(task).saturating_sub(played.len().div_ceil(2));
        if position.is_won() {
            return Ruling::new(Verdict::Solved, "Four in a row. Solved!".to_owned());
        }
        let mut prover = Prover::new();
        let is_right = prover.is_beaten(&position, moves_left);
        match prover.defence(&state, &position, moves_left).filter(|_| moves_left > 0) {
            Some(reply) if is_right => {
                let words = format!(
                    "Right. The opponent plays column {reply}; {} to go.",
                    counted(moves_left, "move")
                );
                Ruling { verdict: Verdict::Continue, reply: Some(reply), words }
            }
            Some(reply) => {
                let words = if after(&state, &[reply])
                    .winners()
                    .is_some_and(|winners| winners.sole().is_some())
                {
                    format!("Not that one: the opponent would win with column {reply}.")
                } else {
                    format!(
                        "Not that one: if the opponent answers with column {reply}, you cannot win in time."
                    )
                };
                Ruling::new(Verdict::Wrong, words)
            }
            None => {
                Ruling::new(Verdict::Wrong, "Not that one: this move has to make four in a row.".to_owned())
            }
        }
    }

    fn plies(&self) -> RangeInclusive<usize> {
        10..=30
    }

    fn find(&self, state: &Four, wanted: Grade) -> Option<Vec<Column>> {
        let (position, mut prover) = (state.for_solver().ok()?, Prover::new());
        // With few columns open, guessing would do.
        if legal(state).len() < 5 || must_block(state).is_some() {
            return None;
        }
        let moves = prover.moves_to_win(&position, 5)?;
        let range = match wanted {
            Grade::Easy => 2..=2,
            Grade::Medium => 3..=3,
            Grade::Hard => 4..=5,
        };
        if !range.contains(&moves) {
            return None;
        }
        // No other column may win, however slowly.
        let scores = Solver::new()
            .with_memory(4 << 20)
            .solve_columns_weak(&position, &Limits::NONE.nodes(200_000))
            .ok()?;
        if scores.iter().filter(|&&score| score == Some(1)).count() != 1 {
            return None;
        }
        let mut solution = Vec::new();
        for left in (0..moves).rev() {
            let now = after(state, &solution);
            let (index, next) =
                now.for_solver().ok()?.children().find(|(_, next)| prover.is_beaten(next, left))?;
            let column = Column::from_index(index)?;
            let reply = prover.defence(&after(&now, &[column]), &next, left);
            solution.extend([column].into_iter().chain(reply));
        }
        Some(solution)
    }
}
