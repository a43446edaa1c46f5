//! Makes `data/network.bin`; docs/solver.md has the commands.

use std::error::Error;
use std::io::{self, BufWriter, Read, Write};

use parlour_solver::training;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["sample", seed, count] => training::write_samples(seed.parse()?, count.parse()?, &mut out)?,
        ["fit", epochs] => {
            let mut samples = Vec::new();
            io::stdin().read_to_end(&mut samples)?;
            out.write_all(&training::fit(&samples, epochs.parse()?, |factor| eprintln!("{factor:.4}")))?;
        }
        _ => {
            return Err(
                "usage: train sample SEED COUNT > SAMPLES, or train fit EPOCHS < SAMPLES > WEIGHTS".into()
            );
        }
    }
    Ok(out.flush()?)
}
