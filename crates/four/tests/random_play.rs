//! The fast random games against known figures and against the plain referee.

use parlour_core::{Game, Options, Rng, Seat, Table, Tally};
use parlour_four::Four;

fn position(options: &[&str], actions: &str) -> Four {
    let mut table = Table::<Four>::new(&Options::parse(options).unwrap(), 0).unwrap();
    table.apply_all(actions).unwrap();
    table.state().clone()
}

fn first_share(tally: &Tally) -> f64 {
    tally.outcomes.wins[0] as f64 / tally.outcomes.games() as f64
}

fn mean_length(tally: &Tally) -> f64 {
    tally.lengths.iter().map(|(&length, &games)| length as f64 * games as f64).sum::<f64>()
        / tally.outcomes.games() as f64
}

#[test]
fn a_million_games_give_the_known_statistics() {
    // Each margin is four standard errors.
    let tally = position(&[], "").simulate(1_000_000, &mut Rng::new(1));
    assert!((first_share(&tally) - 0.555_70).abs() < 0.002, "{:?}", tally.outcomes);
    assert!(tally.outcomes.draws.abs_diff(2565) < 200, "{:?}", tally.outcomes);
    assert!((mean_length(&tally) - 21.312).abs() < 0.03, "{}", mean_length(&tally));
    assert!(tally.openings.values().all(|opening| opening.games().abs_diff(1_000_000 / 7) < 1400));
}

#[test]
fn both_kernels_agree_with_the_referee_on_any_board_and_from_any_position() {
    const GAMES: u64 = 10_000;
    let starts = [
        position(&[], "44444433"),
        position(&[], "445"),
        position(&["width=3", "height=3", "connect=3"], ""),
        position(&["width=9", "height=7", "connect=5"], "5"),
        position(&["width=16", "height=16", "connect=7"], ""),
    ];
    for start in starts {
        let mut rng = Rng::new(2);
        let (plain, fast) =
            (Tally::of_random_games(&start, GAMES, &mut rng), start.simulate(GAMES, &mut rng));
        assert!((first_share(&plain) - first_share(&fast)).abs() < 0.03, "{start:?}");
        assert!((mean_length(&plain) / mean_length(&fast) - 1.0).abs() < 0.03, "{start:?}");
        assert!(plain.openings.keys().eq(fast.openings.keys()));

        let wins =
            (0..GAMES).filter(|_| start.clone().playout(&mut rng, &mut Vec::new()).contains(Seat::FIRST));
        assert!((first_share(&plain) - wins.count() as f64 / GAMES as f64).abs() < 0.03, "{start:?}");
    }
}
