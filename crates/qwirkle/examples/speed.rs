//! Measures random playouts and the listing of whole turns, on one thread.
//!
//! `cargo run --release -p parlour-qwirkle --example speed`

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use parlour_core::{Game, Options, Rng, ToMove};
use parlour_qwirkle::{Action, Qwirkle, QwirkleAnalyser};
use parlour_search::{Evaluator, after, points};

/// How much `work` gets done in a second; it returns how much one call did.
fn rate(mut work: impl FnMut() -> usize) -> f64 {
    let (start, mut done) = (Instant::now(), 0);
    while start.elapsed() < Duration::from_millis(500) {
        done += (0..100).map(|_| work()).sum::<usize>();
    }
    done as f64 / start.elapsed().as_secs_f64()
}

/// Plays a uniformly random game, and counts its actions, chance included.
fn random_game(start: &Qwirkle, rng: &mut Rng, scratch: &mut Vec<Action>) -> usize {
    let (mut state, mut actions) = (start.clone(), 0);
    while state.to_move() != ToMove::Over {
        state.play(state.random_action(rng, scratch));
        actions += 1;
    }
    actions
}

fn turns(state: &Qwirkle) -> Vec<parlour_search::Turn<Qwirkle>> {
    QwirkleAnalyser::default().turns(state, usize::MAX)
}

/// The start of each turn in a game where the highest score is always taken.
fn greedy_positions(start: &Qwirkle, rng: &mut Rng) -> Vec<Qwirkle> {
    let (mut state, mut positions) = (start.clone(), Vec::new());
    while state.to_move() != ToMove::Over {
        if let Some(turn) = turns(&state).into_iter().max_by_key(|turn| points(&state, turn)) {
            positions.push(state.clone());
            state = after(&state, &turn);
        } else {
            state.play(state.random_action(rng, &mut Vec::new()));
        }
    }
    positions
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("A state is {} bytes.", size_of::<Qwirkle>());
    for rules in ["hex", "classic"] {
        let start = Qwirkle::new(&Options::default().with("rules", rules))?;
        let (mut rng, mut scratch) = (Rng::new(0), Vec::new());
        let games = rate(|| usize::from(random_game(&start, &mut rng, &mut scratch) > 0));
        let actions = rate(|| random_game(&start, &mut rng, &mut scratch));
        let positions: Vec<_> = (0..10).flat_map(|_| greedy_positions(&start, &mut rng)).collect();
        let mut endless = positions.iter().cycle();
        let listed = rate(|| endless.next().map_or(0, |state| black_box(turns(state)).len()));
        println!(
            "{rules}: {games:.0} random games, {actions:.0} random actions, {listed:.0} turns listed and ordered a second"
        );
    }
    Ok(())
}
