//! Times random games, against picking from the list of legal actions, and the search.

use std::hint::black_box;
use std::time::Instant;

use parlour_chickapig::{Action, Chickapig, ChickapigAnalyser};
use parlour_core::{Game, OptionError, Options, Rng, Stop};
use parlour_search::{Analyser, Budget, Question};

const GAMES: u64 = 1000;
const NODES: u64 = 100_000;
const RUNS: usize = 5;

fn main() -> Result<(), OptionError> {
    let start = Chickapig::new(&Options::default())?;
    report("random games, from the list of legal actions", GAMES, |rng| {
        (0..GAMES).for_each(|_| play_from_lists(start.clone(), rng));
    });
    report("random games, simulated", GAMES, |rng| drop(black_box(start.simulate(GAMES, rng))));
    report("random games, as playouts", GAMES, |rng| {
        for _ in 0..GAMES {
            black_box(start.clone().playout(rng, &mut Vec::new()));
        }
    });
    let mut rolled = start.clone();
    rolled.play(Action::Roll(6));
    report("positions evaluated", NODES, |rng| {
        let budget = &mut Budget::of_nodes(NODES, &Stop::default());
        black_box(ChickapigAnalyser::default().analyse(&rolled.scene(None), &Question::top(1), budget, rng));
    });
    Ok(())
}

fn play_from_lists(mut state: Chickapig, rng: &mut Rng) {
    let mut actions = Vec::new();
    while state.winners().is_none() {
        actions.clear();
        state.legal(&mut actions);
        state.play(rng.pick(&actions));
    }
}

/// Prints the rate of the fastest run.
fn report(what: &str, count: u64, mut work: impl FnMut(&mut Rng)) {
    let time = |_| {
        let began = Instant::now();
        work(&mut Rng::new(1));
        began.elapsed().as_secs_f64()
    };
    let seconds = (0..RUNS).map(time).fold(f64::INFINITY, f64::min);
    println!("{:>9.0} a second: {what}", count as f64 / seconds);
}
