//! The one trainer, on every game.

mod common;

use std::ops::ControlFlow;

use parlour_catalog::{AnyGame, game, games};
use parlour_core::Options;
use parlour_learn::Course;

/// The weights after so many games from nothing, and the error in each round.
fn trained(game: &dyn AnyGame, games: usize) -> (Vec<u8>, Vec<f64>) {
    let (start, mut errors) = (game.table(&Options::default(), 0).unwrap(), Vec::new());
    let report = &mut |_, error| {
        errors.push(error);
        ControlFlow::Continue(())
    };
    let weights =
        game.analyser().train(&*start, Course { games, seed: 1, threads: 2, from: Some(&[]) }, report);
    (weights.unwrap(), errors)
}

#[test]
fn practice_lessens_the_error() {
    for (name, games) in [("chickapig", 150), ("qwirkle", 600), ("four", 400)] {
        let errors = trained(game(name).unwrap(), games).1;
        let later = &errors[errors.len() / 2..];
        assert!(later.iter().sum::<f64>() < 0.95 * errors[0] * later.len() as f64, "{name}: {errors:?}");
    }
}

#[test]
fn a_level_takes_the_weights_of_its_own_game_only() {
    let network = |game| format!("{game}-{}", if game == "chickapig" { 2 } else { 1 });
    for (trained_for, (weights, _)) in games().iter().map(|&game| (game.name(), trained(game, 1))) {
        for game in games() {
            let refusal =
                game.opponent("hard").unwrap().set_weights(&weights).err().map(|why| why.to_string());
            let [found, wanted] = [trained_for, game.name()].map(network);
            let expected = format!("these weights are for the network {found}, and not for {wanted}");
            assert_eq!(refusal, (game.name() != trained_for).then_some(expected));
            assert!(game.opponent("easy").unwrap().set_weights(&weights).is_err());
        }
    }
}

#[test]
fn other_weights_make_other_games() {
    for &game in games() {
        let mut untrained = game.opponent("hard:2000").unwrap();
        untrained.set_weights(&trained(game, 0).0).unwrap();
        let mut table = game.table(&Options::default(), 1).unwrap();
        table.settle();
        while let Some(seat) = table.to_move().seat().filter(|_| table.open_history().len() < 100) {
            let action = untrained.choose(&*table.view(Some(seat)), &mut table.thinking(seat)).unwrap();
            table.play(seat, &action).unwrap();
        }
        let usual = common::played(game.name(), "", "hard:2000", 1, 40).record().actions;
        assert!(usual.iter().zip(&table.record().actions).any(|(usual, other)| usual != other), "{game:?}");
    }
}
