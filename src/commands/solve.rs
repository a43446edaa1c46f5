//! `parlour solve`

use std::io::{self, ErrorKind, IsTerminal, Write, stdin, stdout};
use std::sync::OnceLock;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use parlour_core::Table;
use parlour_core::text::{Lines, excerpt};
use parlour_four::Four;
use parlour_four::analysis::solver_position;
use parlour_solver::{Geometry, Kernel, Limits, Position, Progress, Solver};
use serde_json::json;

use crate::failure::{AlreadyReported, tell, usage};
use crate::flags::Shared;

/// The word for the empty board.
pub(crate) const START: &str = "start";
/// A tebibyte.
const MAX_MEMORY: i64 = 1 << 20;
/// A solve that has taken this many nodes, about half a second's worth, shows its progress.
const QUIET_NODES: u64 = 5_000_000;

/// Score Four-in-a-Row positions exactly
///
/// Prints `POSITION SCORE` for each position. The score is for the player to move: 0 is a draw, a positive
/// score a win and a negative one a loss, and the further from 0, the sooner the game ends.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The columns played, as one word (4453 or 4,4,5,3), or `start`. Default: one per line of standard input
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    /// Print a score for each column, or `full`
    #[arg(long)]
    all: bool,
    /// Tell only the result: 1 for a win, 0 for a draw, -1 for a loss
    #[arg(long)]
    weak: bool,
    /// Do without the opening book
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

/// The flags of every command that runs the solver.
#[derive(clap::Args)]
pub(crate) struct EngineArgs {
    /// Memory for the solver's tables, in MiB [default: 64, or 512 for larger boards and for books]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..=MAX_MEMORY))]
    pub(crate) memory: Option<u32>,
    /// The processor instructions to use
    #[arg(long, default_value_t, value_parser = kernel_parser())]
    pub(crate) kernel: Kernel,
}

impl EngineArgs {
    pub(crate) const SMALL_MEMORY: u32 = 64;
    pub(crate) const LARGE_MEMORY: u32 = 512;

    pub(crate) fn solver(&self, shared: &Shared, default_memory: u32) -> Solver {
        let bytes = (self.memory.unwrap_or(default_memory) as usize).saturating_mul(1 << 20);
        Solver::new().with_threads(shared.threads_or_all()).with_memory(bytes).with_kernel(self.kernel)
    }
}

fn kernel_parser() -> impl TypedValueParser<Value = Kernel> {
    PossibleValuesParser::new(Kernel::available().map(Kernel::name))
        .map(|name| Kernel::available().find(|kernel| kernel.name() == name).unwrap_or_default())
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let start = Table::<Four>::new(&shared.options()?, 0).map_err(usage)?;
    let geometry = solver_position(&start.open_view()).map_err(usage)?.geometry();
    let is_large = geometry.cells() > Geometry::STANDARD.cells();
    let memory = if is_large { EngineArgs::LARGE_MEMORY } else { EngineArgs::SMALL_MEMORY };
    let mut solver = args.engine.solver(shared, memory).with_book(!args.no_book);

    let (unit, lines) = input(args);
    let (mut out, mut verdict) = (stdout().lock(), Ok(()));
    for (number, line) in (1..).zip(lines) {
        let read = match line {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) => read_position(&start, &line, args.positions.is_empty()),
            Err(error) if error.kind() == ErrorKind::InvalidData => Err(error.into()),
            Err(error) => return Err(error.into()),
        };
        match read {
            Ok((word, position)) => {
                let before = solver.nodes();
                let scores = solve(&mut solver, args, &word, &position)?;
                let nodes = solver.nodes() - before;
                writeln!(
                    out,
                    "{}",
                    if shared.json { as_json(args, &word, &scores, nodes) } else { as_text(&word, &scores) }
                )?;
                out.flush()?;
            }
            Err(reason) => {
                tell(format_args!("{unit} {number}: {reason:#}"));
                verdict = Err(AlreadyReported.into());
            }
        }
    }
    verdict
}

/// What one piece of input is called, and the pieces.
fn input(args: &Args) -> (&'static str, Box<dyn Iterator<Item = io::Result<String>> + '_>) {
    if !args.positions.is_empty() {
        return ("position", Box::new(args.positions.iter().cloned().map(Ok)));
    }
    if stdin().is_terminal() {
        tell("Type one position per line, such as 4453 or start.");
    }
    ("line", Box::new(Lines::new(stdin().lock())))
}

/// The first word of `text`, and its position. A line of standard input may carry a second field.
fn read_position(start: &Table<Four>, text: &str, is_line: bool) -> Result<(String, Position)> {
    let fields: Vec<_> = text.split_whitespace().take(3).collect();
    let ([word] | [word, _]) = fields[..] else { bail!(not_one_word(text)) };
    ensure!(is_line || fields.len() == 1, not_one_word(text));
    let mut table = start.clone();
    if !word.eq_ignore_ascii_case(START) {
        table.apply_all(word)?;
        ensure!(
            !table.open_history().is_empty(),
            "'{}' names no column; the empty board is '{START}'",
            excerpt(word)
        );
    }
    ensure!(table.winners().is_none(), "the game is already over after {}", excerpt(word));
    Ok((word.to_owned(), solver_position(&table.open_view())?))
}

fn not_one_word(text: &str) -> String {
    format!("'{}' is not a position; write one as one word, such as 4453 or 4,4,5,3", excerpt(text.trim()))
}

/// One score, or with `--all` one for each column.
fn solve(solver: &mut Solver, args: &Args, word: &str, position: &Position) -> Result<Vec<Option<i32>>> {
    let spinner = OnceLock::new();
    let report = |progress: Progress| {
        if progress.nodes >= QUIET_NODES {
            let (nodes, Progress { lower, upper, .. }) = (HumanCount(progress.nodes), progress);
            let range = if args.all { String::new() } else { format!(", score between {lower} and {upper}") };
            spinner.get_or_init(new_spinner).set_message(format!("{}: {nodes} nodes{range}", excerpt(word)));
        }
    };
    let limits = &Limits::NONE.progress(&report);
    let scores = match (args.all, args.weak) {
        (true, true) => solver.solve_columns_weak(position, limits),
        (true, false) => solver.solve_columns(position, limits),
        (false, true) => solver.solve_weak(position, limits).map(|score| vec![Some(score)]),
        (false, false) => solver.solve(position, limits).map(|score| vec![Some(score)]),
    };
    if let Some(spinner) = spinner.get() {
        spinner.finish_and_clear();
    }
    Ok(scores?)
}

fn new_spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style)
}

fn as_text(word: &str, scores: &[Option<i32>]) -> String {
    let scores =
        scores.iter().map(|score| score.map_or_else(|| "full".to_owned(), |score| score.to_string()));
    [word.to_owned()].into_iter().chain(scores).collect::<Vec<_>>().join(" ")
}

fn as_json(args: &Args, word: &str, scores: &[Option<i32>], nodes: u64) -> String {
    let mut json = json!({"position": word, "score": scores.iter().max(), "nodes": nodes});
    if args.all {
        json["columns"] = json!(scores);
    }
    json.to_string()
}
