//! Plays by the solver's exact scores.

use parlour_core::{Bot, Thinking, View};
use parlour_solver::{Geometry, Limits, Position, SolveError, Solver};
use web_time::Instant;

use super::hard;
use crate::{Column, Four};

/// Far more than any 7×6 position needs, given the book.
const NODES_ON_STANDARD_BOARD: u64 = 500_000_000;
/// About a second's worth.
const NODES_ON_OTHER_BOARDS: u64 = 8_000_000;
/// For finding out whether one reply of the opponent's is a mistake.
const NODES_PER_REPLY: u64 = 200_000;
const MEMORY: usize = 16 << 20;

/// Wins as fast as it can, and else holds out as long as it can while it sets traps.
#[derive(Default)]
pub(super) struct Perfect {
    remark: Option<String>,
}

impl Bot<Four> for Perfect {
    fn choose(&mut self, view: &View<Four>, thinking: &mut Thinking) -> Column {
        let stop = thinking.stop.flag();
        let mut limits = Limits::NONE.cancel(&stop);
        if let Some(time) = thinking.time_left() {
            // The rest is for the stand-in.
            limits = limits.deadline(Instant::now() + time * 2 / 3);
        }
        let columns =
            view.scene.0.for_solver().ok().and_then(|position| best_columns(&position, &limits).ok());
        if let Some(columns) = columns {
            return Column(thinking.rng.pick(&columns) as u8);
        }
        if !thinking.stop.is_raised() {
            let (width, height) = (view.scene.width(), view.scene.height());
            self.remark = Some(format!(
                "This {width}×{height} position is too large to solve in time, so I play as hard until I can solve it."
            ));
        }
        hard::bot().choose(view, thinking)
    }

    fn remark(&mut self) -> Option<String> {
        self.remark.take()
    }
}

/// The columns that are equally good, of which there is at least one.
fn best_columns(position: &Position, limits: &Limits) -> Result<Vec<usize>, SolveError> {
    // A resumed game must get the same move, so nothing is carried over from the last one.
    let mut solver = Solver::new().with_memory(MEMORY);
    let budget = if position.geometry() == Geometry::STANDARD {
        NODES_ON_STANDARD_BOARD
    } else {
        NODES_ON_OTHER_BOARDS
    };
    let score = solver.solve(position, &limits.nodes(budget))?;
    let (mut best, mut failure) = (Vec::new(), SolveError::NodeLimit);
    for (column, child) in position.children() {
        let left = limits.nodes((2 * budget).saturating_sub(solver.nodes()));
        match solver.solve_between(&child, -score, 1 - score, &left) {
            Ok(reply) if reply == -score => best.push((column, child)),
            Ok(_) => {}
            Err(error) => failure = error,
        }
    }
    let weighs_traps = score <= 0 && best.len() > 1;
    let mut trickiness =
        |child| if weighs_traps { mistake_rate(&mut solver, child, score, limits) } else { 0 };
    let rated: Vec<_> = best.iter().map(|(column, child)| (trickiness(child), *column)).collect();
    let top = rated.iter().map(|&(rate, _)| rate).max().ok_or(failure)?;
    Ok(rated.into_iter().filter(|&(rate, _)| rate == top).map(|(_, column)| column).collect())
}

/// In thousandths, how many of the opponent's replies in `position` would lift our `score` from a loss or
/// from a draw. Replies that let us win at once are left out: the opponent will see those.
fn mistake_rate(solver: &mut Solver, position: &Position, score: i32, limits: &Limits) -> usize {
    let (result, limits) = (score.signum(), limits.nodes(NODES_PER_REPLY));
    let can_win = |position: &Position| position.children().any(|(_, next)| next.is_won());
    if can_win(position) {
        return 0;
    }
    let replies: Vec<_> =
        position.children().map(|(_, reply)| reply).filter(|reply| !can_win(reply)).collect();
    let weight = |reply| match solver.solve_between(reply, result, result + 1, &limits) {
        Ok(outcome) if outcome > result => 1000,
        Ok(_) => 0,
        Err(_) => 500,
    };
    replies.iter().map(weight).sum::<usize>() / replies.len().max(1)
}
