//! What each level must and must not do.

use std::time::Duration;

use parlour_core::conformance::opponents_play_legally;
use parlour_core::{Bot, Game, Opponent, Options, Rng, Table};
use parlour_four::{Four, OPPONENTS};
use parlour_search::Mcts;

fn level(name: &str) -> Box<dyn Bot<Four>> {
    (OPPONENTS.iter().find(|opponent| opponent.name == name).unwrap().build)()
}

fn choice(bot: &mut dyn Bot<Four>, options: &[&str], actions: &str, seed: u64) -> usize {
    let mut table = Table::<Four>::new(&Options::parse(options).unwrap(), seed).unwrap();
    table.apply_all(actions).unwrap();
    let seat = table.to_move().seat().unwrap();
    bot.choose(&table.view(Some(seat)), &mut table.thinking(seat)).number()
}

#[test]
fn every_opponent_plays_legally_on_any_board() {
    for options in [
        &[][..],
        &["width=3", "height=3", "connect=3"],
        &["width=9", "height=8"],
        &["width=16", "height=16", "connect=5"],
    ] {
        opponents_play_legally(OPPONENTS, options, Duration::from_millis(1));
        opponents_play_legally::<Four>(
            &[Opponent::new("mcts", "", || Box::new(Mcts::default()))],
            options,
            Duration::ZERO,
        );
    }
}

#[test]
fn no_level_skips_a_win_in_one_even_to_block() {
    for opponent in OPPONENTS {
        for seed in 0..5 {
            assert_eq!(choice(&mut *(opponent.build)(), &[], "171717", seed), 1, "{}", opponent.name);
            let largest = ["width=16", "height=16"];
            assert_eq!(choice(&mut *(opponent.build)(), &largest, "papapa", seed), 16, "{}", opponent.name);
        }
    }
}

#[test]
fn easy_blocks_often_but_not_always() {
    let blocks = (0..100).filter(|&seed| choice(&mut *level("easy"), &[], "17171", seed) == 1).count();
    assert!((55..90).contains(&blocks), "{blocks}");
}

#[test]
fn the_searchers_stop_an_open_three_before_it_is_made() {
    for mut bot in [level("medium"), level("hard"), Box::new(Mcts::default())] {
        assert!([3, 6].contains(&choice(&mut *bot, &[], "445", 0)));
    }
}

#[test]
fn hard_repeats_itself_for_a_seed_whatever_it_played_before() {
    let mut used = level("hard");
    choice(&mut *used, &[], "44", 1);
    assert_eq!(choice(&mut *used, &[], "4435", 1), choice(&mut *level("hard"), &[], "4435", 1));
}

#[test]
fn threats_are_exactly_the_slots_that_would_win() {
    let mut rng = Rng::new(4);
    for options in [&[][..], &["width=16", "height=16", "connect=6"], &["width=5", "height=9", "connect=3"]] {
        let mut state = Four::new(&Options::parse(options).unwrap()).unwrap();
        while let Some(mover) = state.to_move().seat() {
            let scene = state.scene(None);
            for slot in scene.columns().filter_map(|column| scene.landing(column)) {
                let mut next = state.clone();
                next.play(slot.column);
                assert_eq!(scene.threats(mover).contains(&slot), next.score(mover) == 1);
            }
            state.play(state.random_action(&mut rng, &mut Vec::new()));
        }
    }
}
