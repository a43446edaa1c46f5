//! The luck that the arena takes out of a result.

use parlour_core::{Game, Options, Rng, Seat, ToMove};
use parlour_qwirkle::{Qwirkle, QwirkleAnalyser};
use parlour_search::{Budget, Evaluator, after, luck};

/// The first seat's share and luck in a game with no search. It is dealt before the luck is counted.
fn share_and_luck(options: &str, seed: u64) -> (f64, f64) {
    let (analyser, mut rng) = (QwirkleAnalyser::default(), Rng::new(seed));
    let mut state = Qwirkle::new(&Options::parse(options.split(' ')).unwrap()).unwrap();
    while state.to_move() == ToMove::Chance {
        state.play(state.random_action(&mut rng, &mut Vec::new()));
    }
    let (start, mut actions) = (state.clone(), Vec::new());
    while state.to_move() != ToMove::Over {
        let next = match state.to_move() {
            ToMove::Chance => vec![state.random_action(&mut rng, &mut Vec::new())],
            _ => analyser.replies(&state, f64::INFINITY, &mut Budget::unlimited())[0].turn.to_vec(),
        };
        state = after(&state, &next);
        actions.extend(next);
    }
    (state.winners().unwrap().share(Seat::FIRST, state.seats()), luck(&analyser, &start, &actions, !seed)[0])
}

fn mean_and_variance(values: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (mean, values.map(|value| (value - mean).powi(2)).sum::<f64>() / count)
}

#[test]
fn the_luck_of_the_draws_is_none_on_average_and_explains_much_of_a_result() {
    for options in ["rules=classic", "players=3 powerups=0"] {
        let games: Vec<_> = (0..80).map(|seed| share_and_luck(options, seed)).collect();
        let (luck, spread) = mean_and_variance(games.iter().map(|game| game.1));
        assert!(luck.abs() < 3.0 * (spread / games.len() as f64).sqrt(), "{options}: {luck}");
        let (_, plain) = mean_and_variance(games.iter().map(|game| game.0));
        let (_, left) = mean_and_variance(games.iter().map(|game| game.0 - game.1));
        assert!(left < 0.7 * plain, "{options}: {left} of {plain}");
    }
}
