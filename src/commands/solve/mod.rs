//! `parlour solve`

mod answer;
mod checkpoint;
mod input;
mod status;
mod work;

use std::io::{ErrorKind, Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use parlour_core::Table;
use parlour_core::text::excerpt;
use parlour_four::Four;
use parlour_four::analysis::solver_position;
use parlour_solver::{Geometry, Kernel, Solver};

use self::answer::ErrorRow;
use self::checkpoint::Checkpoint;
pub(crate) use self::input::START;
use self::input::{Input, InputArgs, Piece};
use self::work::WorkArgs;
use crate::failure::{AlreadyReported, tell, usage};
use crate::flags::Shared;

/// A tebibyte.
const MAX_MEMORY: i64 = 1 << 20;

/// Score Four-in-a-Row positions exactly
///
/// Prints `POSITION SCORE` for each position. The score is for the player to move: 0 is a draw, a positive
/// score a win and a negative one a loss, and the further from 0, the sooner the game ends.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    work: WorkArgs,
    /// With --json, print a row for each bad or blank line too, so that the rows line up with the input
    #[arg(long)]
    error_rows: bool,
    /// Go on from this file if it exists, and save to it every five minutes, on Ctrl-C and at the end
    #[arg(long, value_name = "FILE", requires = "positions")]
    checkpoint: Option<PathBuf>,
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
    if args.error_rows && !shared.json {
        return Err(usage("--error-rows goes with --json"));
    }
    let start = Table::<Four>::new(&shared.options()?, 0).map_err(usage)?;
    let geometry = solver_position(&start.open_view()).map_err(usage)?.geometry();
    let is_large = geometry.cells() > Geometry::STANDARD.cells();
    let memory = if is_large { EngineArgs::LARGE_MEMORY } else { EngineArgs::SMALL_MEMORY };
    let mut solver = args.engine.solver(shared, memory).with_book(!args.no_book);
    let checkpoint = args.checkpoint.as_ref().map(|path| Checkpoint::open(path, geometry, &mut solver));
    let mut checkpoint = checkpoint.transpose()?;

    let mut input = Input::new(&args.input, start);
    let (mut out, mut verdict) = (stdout().lock(), Ok(()));
    for Piece { number, text } in input.pieces() {
        let (question, text) = match text {
            Ok(text) => (input.read(number, &text), text),
            Err(error) if error.kind() == ErrorKind::InvalidData => (Err(error.into()), String::new()),
            Err(error) => return Err(error.into()),
        };
        let is_blank = matches!(question, Ok(None));
        let question =
            question.and_then(|question| question.ok_or_else(|| anyhow!("the line has no position")));
        let row = match question {
            Ok(question) => {
                let answer = work::answer(&mut solver, &args.work, &question, checkpoint.as_mut())?;
                if shared.json {
                    answer.json(&question.name, args.work.has_budget(), |column| input.number(column))?
                } else {
                    answer.text(&question.name, |line| input.word(line))
                }
            }
            Err(reason) => {
                let error = &format!("{reason:#}");
                if !is_blank {
                    tell(format_args!("{} {number}: {error}", input.unit()));
                    verdict = Err(AlreadyReported.into());
                }
                if !args.error_rows {
                    continue;
                }
                serde_json::to_string(&ErrorRow { position: &excerpt(text.trim()), number, error })?
            }
        };
        writeln!(out, "{row}")?;
        out.flush()?;
    }
    checkpoint.map_or(Ok(()), |mut checkpoint| checkpoint.save(&solver))?;
    verdict
}
