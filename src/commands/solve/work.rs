//! The solver's work on one position, within its budget.

use std::time::{Duration, Instant};

use anyhow::Result;
use parlour_solver::{Limits, Position, Progress, SolveError, Solver};

use super::answer::{Answer, Bounds};
use super::checkpoint::Checkpoint;
use super::input::Question;
use super::status::Status;
use crate::interrupt;

/// A year.
const MAX_MOVETIME: u64 = 365 * 86_400_000;

#[derive(clap::Args)]
pub(super) struct WorkArgs {
    /// Print a score for each column, or `full`
    #[arg(long)]
    all: bool,
    /// Tell only the result: 1 for a win, 0 for a draw, -1 for a loss
    #[arg(long)]
    weak: bool,
    /// Add the best line, to the end of the game
    #[arg(long)]
    line: bool,
    /// Give up on a position after about N nodes, and print the bounds that were proved, as in -3..5
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Give up on a position after MS milliseconds, likewise
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MAX_MOVETIME))]
    movetime: Option<u64>,
}

impl WorkArgs {
    pub(super) fn has_budget(&self) -> bool {
        self.nodes.is_some() || self.movetime.is_some()
    }
}

pub(super) fn answer(
    solver: &mut Solver,
    args: &WorkArgs,
    question: &Question,
    checkpoint: Option<&mut Checkpoint>,
) -> Result<Answer> {
    let status = &Status::new(&question.name, !args.all);
    let deadline = args.movetime.map(|time| Instant::now() + Duration::from_millis(time));
    Work { first_node: solver.nodes(), solver, args, status, deadline, checkpoint }.answer(&question.position)
}

struct Work<'a, 'file> {
    solver: &'a mut Solver,
    args: &'a WorkArgs,
    status: &'a Status,
    first_node: u64,
    deadline: Option<Instant>,
    checkpoint: Option<&'a mut Checkpoint<'file>>,
}

impl Work<'_, '_> {
    fn answer(mut self, position: &Position) -> Result<Answer> {
        let columns = self.args.all.then(|| self.columns(position)).transpose()?;
        let score = match &columns {
            Some(columns) => {
                let best = |end: fn(&Bounds) -> i32| columns.iter().flatten().map(end).max().unwrap_or(0);
                Bounds { lower: best(|bounds| bounds.lower), upper: best(|bounds| bounds.upper) }
            }
            None => self.narrow(position, self.unknown(), 1)?,
        };
        let line = if self.args.line && score.exact().is_some() {
            self.run(1, |solver, limits| solver.best_line(position, limits))?
        } else {
            None
        };
        Ok(Answer { score, columns, line, nodes: self.nodes() })
    }

    fn unknown(&self) -> Bounds {
        let cap = if self.args.weak { 1 } else { i32::MAX };
        Bounds { lower: -cap, upper: cap }
    }

    fn nodes(&self) -> u64 {
        self.solver.nodes() - self.first_node
    }

    /// Runs one of `parts` searches that share what is left of the budget; `None` if its share runs out.
    /// `search` is stopped for each checkpoint, and called again.
    fn run<T>(
        &mut self,
        parts: u32,
        mut search: impl FnMut(&mut Solver, &Limits) -> Result<T, SolveError>,
    ) -> Result<Option<T>> {
        let (now, spent) = (Instant::now(), self.nodes());
        let last_node = self.args.nodes.map(|nodes| spent + nodes.saturating_sub(spent) / u64::from(parts));
        let deadline = self.deadline.map(|deadline| now + deadline.saturating_duration_since(now) / parts);
        loop {
            let (spent, status, checkpoint) = (self.nodes(), self.status, self.checkpoint.as_deref());
            let report =
                |progress: Progress| status.show(spent + progress.nodes, progress.lower..=progress.upper);
            let mut limits = Limits::NONE.progress(&report);
            if let Some(last_node) = last_node {
                limits = limits.nodes(last_node.saturating_sub(spent));
            }
            if let Some(checkpoint) = checkpoint {
                limits = limits.cancel(&checkpoint.stop);
            }
            let pause = deadline.into_iter().chain(checkpoint.map(|checkpoint| checkpoint.due)).min();
            match (
                search(self.solver, &pause.map_or(limits, |pause| limits.deadline(pause))),
                &mut self.checkpoint,
            ) {
                (Err(SolveError::Deadline), Some(checkpoint)) if pause != deadline => {
                    checkpoint.save(self.solver)?;
                    status.note(&format!("Saved {}.", checkpoint.name()));
                }
                (Err(SolveError::Cancelled), Some(checkpoint)) => {
                    checkpoint.save(self.solver)?;
                    status.note(&format!("Saved {}; run the same command to go on.", checkpoint.name()));
                    status.clear();
                    interrupt::exit();
                }
                (Err(SolveError::NodeLimit | SolveError::Deadline), _) => return Ok(None),
                (result, _) => return Ok(Some(result?)),
            }
        }
    }

    fn narrow(&mut self, position: &Position, known: Bounds, parts: u32) -> Result<Bounds> {
        let mut range = known.lower..=known.upper;
        self.run(parts, |solver, limits| solver.narrow(position, &mut range, limits))?;
        Ok(range.into())
    }

    fn columns(&mut self, position: &Position) -> Result<Vec<Option<Bounds>>> {
        if !self.args.has_budget() {
            let solve = if self.args.weak { Solver::solve_columns_weak } else { Solver::solve_columns };
            let scores = self.run(1, |solver, limits| solve(solver, position, limits))?.unwrap_or_default();
            return Ok(scores.into_iter().map(|score| score.map(|score| (score..=score).into())).collect());
        }
        let mut replies: Vec<_> =
            position.children().map(|(column, child)| (column, child, self.unknown())).collect();
        // Each column gets its share, and then the hard ones get what the easy ones left.
        for _ in 0..2 {
            let open: Vec<_> = replies.iter_mut().filter(|(.., bounds)| bounds.exact().is_none()).collect();
            for (parts, (_, child, bounds)) in (1..=open.len() as u32).rev().zip(open) {
                *bounds = self.narrow(child, *bounds, parts)?;
            }
        }
        let mut columns = vec![None; position.geometry().width()];
        for (column, _, Bounds { lower, upper }) in replies {
            columns[column] = Some(Bounds { lower: -upper, upper: -lower });
        }
        Ok(columns)
    }
}
