//! The solver's work on one position, within its budget.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use parlour_core::text::excerpt;
use parlour_solver::{Limits, Position, Progress, SolveError, Solver};

use super::answer::{Answer, Bounds};
use super::input::Question;

/// A solve that has taken this many nodes, about half a second's worth, shows its progress.
const QUIET_NODES: u64 = 5_000_000;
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
) -> Result<Answer, SolveError> {
    let spinner = OnceLock::new();
    let report = |progress: Progress| {
        if progress.nodes >= QUIET_NODES {
            let (nodes, Progress { lower, upper, .. }) = (HumanCount(progress.nodes), progress);
            let range = if args.all { String::new() } else { format!(", score between {lower} and {upper}") };
            let message = format!("{}: {nodes} nodes{range}", excerpt(&question.name));
            spinner.get_or_init(new_spinner).set_message(message);
        }
    };
    let (limits, first_node) = (Limits::NONE.progress(&report), solver.nodes());
    let deadline = args.movetime.map(|time| Instant::now() + Duration::from_millis(time));
    let answer = Work { solver, args, limits, first_node, deadline }.answer(&question.position);
    if let Some(spinner) = spinner.get() {
        spinner.finish_and_clear();
    }
    answer
}

fn new_spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style)
}

struct Work<'a> {
    solver: &'a mut Solver,
    args: &'a WorkArgs,
    limits: Limits<'a>,
    first_node: u64,
    deadline: Option<Instant>,
}

impl<'a> Work<'a> {
    fn answer(mut self, position: &Position) -> Result<Answer, SolveError> {
        let columns = self.args.all.then(|| self.columns(position)).transpose()?;
        let score = match &columns {
            Some(columns) => {
                let best = |end: fn(&Bounds) -> i32| columns.iter().flatten().map(end).max().unwrap_or(0);
                Bounds { lower: best(|bounds| bounds.lower), upper: best(|bounds| bounds.upper) }
            }
            None => self.narrow(position, self.unknown(), 1)?,
        };
        let line = if self.args.line && score.exact().is_some() {
            let limits = self.share(1);
            within_budget(self.solver.best_line(position, &limits))?
        } else {
            None
        };
        Ok(Answer { score, columns, line, nodes: self.solver.nodes() - self.first_node })
    }

    fn unknown(&self) -> Bounds {
        let cap = if self.args.weak { 1 } else { i32::MAX };
        Bounds { lower: -cap, upper: cap }
    }

    /// The limits for one of `parts` searches that share what is left of the budget.
    fn share(&self, parts: u32) -> Limits<'a> {
        let (mut limits, now) = (self.limits, Instant::now());
        if let Some(nodes) = self.args.nodes {
            limits =
                limits.nodes(nodes.saturating_sub(self.solver.nodes() - self.first_node) / u64::from(parts));
        }
        match self.deadline {
            Some(deadline) => limits.deadline(now + deadline.saturating_duration_since(now) / parts),
            None => limits,
        }
    }

    fn narrow(&mut self, position: &Position, known: Bounds, parts: u32) -> Result<Bounds, SolveError> {
        let (mut range, limits) = (known.lower..=known.upper, self.share(parts));
        within_budget(self.solver.narrow(position, &mut range, &limits))?;
        Ok(range.into())
    }

    fn columns(&mut self, position: &Position) -> Result<Vec<Option<Bounds>>, SolveError> {
        if !self.args.has_budget() {
            let solve = if self.args.weak { Solver::solve_columns_weak } else { Solver::solve_columns };
            let scores = solve(self.solver, position, &self.limits)?;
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

/// A budget that runs out is no failure.
fn within_budget<T>(result: Result<T, SolveError>) -> Result<Option<T>, SolveError> {
    match result {
        Err(SolveError::NodeLimit | SolveError::Deadline) => Ok(None),
        result => result.map(Some),
    }
}
