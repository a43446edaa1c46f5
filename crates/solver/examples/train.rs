//! Makes the networks in `data/`; docs/solver.md has the commands.

use std::error::Error;
use std::io::{self, BufWriter, Read, Write};

use parlour_solver::Geometry;
use parlour_solver::training::{self, Network};

const USAGE: &str = "usage: train sample SEED COUNT WIDTHxHEIGHT... > SAMPLES, or train standard|general|linear EPOCHS < SAMPLES > WEIGHTS";

fn board(size: &str) -> Result<Geometry, Box<dyn Error>> {
    let (width, height) = size.split_once('x').ok_or(USAGE)?;
    let geometry = Geometry::new(width.parse()?, height.parse()?, 4)?;
    if geometry.cells() < 30 {
        Err("a board to learn from needs 30 slots or more".into())
    } else {
        Ok(geometry)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["sample", seed, count, ref sizes @ ..] if !sizes.is_empty() => {
            let boards = sizes.iter().copied().map(board).collect::<Result<Vec<_>, _>>()?;
            training::write_samples(&boards, seed.parse()?, count.parse()?, &mut out)?;
        }
        [name @ ("standard" | "general" | "linear"), epochs] => {
            let (epochs, mut samples) = (epochs.parse()?, Vec::new());
            io::stdin().read_to_end(&mut samples)?;
            let report = |factor| eprintln!("{factor:.4}");
            out.write_all(&match name {
                "standard" => training::fit(Network::Standard, &samples, epochs, report),
                "general" => training::fit(Network::General, &samples, epochs, report),
                _ => training::fit_linear(&samples, epochs),
            })?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(out.flush()?)
}
