//! "Win in N", with a single right first move.

use parlour_core::Game;
use parlour_four::{Column, Four};
use parlour_solver::{Limits, Position, Solver};

use super::prospect::score_of_win;
use super::reasons::{self, merit};
use super::solving::Situation;
use crate::facts::english::{counted, paragraph};
use crate::task::{PuzzleRules, Ruling, Task, Verdict};
use crate::tutor::{after, legal};

/// Proves short wins.
pub(super) struct Prover(Solver);

impl Prover {
    pub(super) fn new() -> Self {
        Self(Solver::new().with_memory(1 << 20).with_book(false))
    }

    /// Whether the player who has just moved has won, or will with at most `moves` more.
    pub(super) fn is_beaten(&mut self, position: &Position, moves: usize) -> bool {
        let mut loses = |next: Position| {
            let target = score_of_win(&next, moves).max(1);
            !next.is_over() && self.0.solve_between(&next, target - 1, target, &Limits::NONE) == Ok(target)
        };
        position.is_won()
            || moves > 0 && !position.is_over() && position.children().all(|(_, next)| loses(next))
    }

    /// The fewest moves, up to `most`, with which the player to move wins.
    pub(super) fn moves_to_win(&mut self, position: &Position, most: usize) -> Option<usize> {
        (1..=most).find(|moves| position.children().any(|(_, next)| self.is_beaten(&next, moves - 1)))
    }

    /// The reply that wins, or else holds out longest against a win in `moves`. Of equals, a block.
    pub(super) fn defence(&mut self, state: &Four, position: &Position, moves: usize) -> Option<Column> {
        let block = reasons::must_block(state);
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

impl PuzzleRules for Four {
    const BANK: &'static str = include_str!("puzzles.txt");

    fn prompt(task: &Task<Self>) -> String {
        format!("Win in {} of your own moves. Only one first move does it.", moves_to_win(task))
    }

    fn explain(task: &Task<Self>) -> String {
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

    fn rule(task: &Task<Self>, played: &[Column]) -> Ruling<Column> {
        let start = Situation::of_view(&task.table.view(None));
        let Situation { state, position } =
            played.iter().fold(start, |situation, &column| situation.after(column));
        let position = position.expect("puzzles are on the standard board");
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
}
