//! How long one `solve --all` takes, from the start of the program.

use std::io::{Write, stdout};
use std::time::Duration;

use anyhow::{Result, ensure};
use parlour_core::Rng;
use parlour_solver::{Geometry, Position};
use serde_json::json;

use super::contender::Contender;
use crate::commands::solve::START;
use crate::failure::usage;
use crate::flags::Shared;

pub(super) fn run(parlour: &Contender, samples: usize, timeout: Duration, shared: &Shared) -> Result<()> {
    ensure!(
        shared.options()?.iter().next().is_none(),
        usage("--latency is for the 7×6 board, and takes no options")
    );
    let (mut rng, mut out) = (Rng::new(shared.seed.unwrap_or(0)), stdout().lock());
    if !shared.json {
        writeln!(out, "ply  median ms  slowest ms  over 50 ms  over 1 s")?;
    }
    for ply in 0..Geometry::STANDARD.cells() {
        let positions = std::iter::repeat_with(|| quiet_game(ply, &mut rng)).flatten().take(samples);
        let times =
            positions.map(|word| Ok(parlour.run([word.as_str()].into_iter(), timeout)?.time.as_millis()));
        let mut times = times.collect::<Result<Vec<_>>>()?;
        times.sort_unstable();
        let (median, slowest) = (times[samples / 2], times[samples - 1]);
        let [slow, very_slow] = [50, 1000].map(|limit| times.iter().filter(|&&time| time > limit).count());
        if shared.json {
            let row = json!({"ply": ply, "median_ms": median, "slowest_ms": slowest, "over_50_ms": slow, "over_1_s": very_slow});
            writeln!(out, "{row}")?;
        } else {
            writeln!(out, "{ply:>3} {median:>10} {slowest:>11} {slow:>11} {very_slow:>9}")?;
        }
    }
    Ok(())
}

/// Random moves that never leave a win in one, which would make the position too easy; `None` at a dead end.
fn quiet_game(plies: usize, rng: &mut Rng) -> Option<String> {
    let (mut position, mut word) = (Position::new(Geometry::STANDARD), String::new());
    for _ in 0..plies {
        let is_quiet = |child: &Position| child.children().all(|(_, reply)| !reply.is_won());
        let quiet: Vec<_> = position.children().filter(|(_, child)| is_quiet(child)).collect();
        let (column, child) = (!quiet.is_empty()).then(|| rng.pick(&quiet))?;
        position = child;
        word += &(column + 1).to_string();
    }
    Some(if word.is_empty() { START.to_owned() } else { word })
}
