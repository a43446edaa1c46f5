//! Measures random games and Monte Carlo simulations a second on the empty 7×6 board, on one thread.

use std::hint::black_box;
use std::time::Instant;

use parlour_core::{Game, OptionError, Options, Rng};
use parlour_four::Four;
use parlour_search::Mcts;

fn main() -> Result<(), OptionError> {
    let (start, mut rng) = (Four::new(&Options::default())?, Rng::new(1));
    measure("random games side by side", 50_000_000, |games| {
        drop(black_box(start.simulate(games, &mut rng)));
    });
    measure("random games one by one", 3_000_000, |games| {
        for _ in 0..games {
            black_box(start.clone().playout(&mut rng, &mut Vec::new()));
        }
    });
    let mut mcts = Mcts::default();
    measure("MCTS simulations, 10,000 a search", 2_000_000, |simulations| {
        for _ in 0..simulations / 10_000 {
            black_box(mcts.search(&start, 10_000, &mut rng));
        }
    });
    Ok(())
}

fn measure(what: &str, count: u64, work: impl FnOnce(u64)) {
    let began = Instant::now();
    work(count);
    println!("{:8.2} million a second: {what}", count as f64 / began.elapsed().as_secs_f64() / 1e6);
}
