//! Boards that jam early, under both values of `jam`.

mod common;

use common::{analysed, legal, play, table, turns};
use parlour_core::{Encoding, Game, Options, Record, Rng, Table, ToMove};
use parlour_qwirkle::{Action, Ending, OPPONENTS, Qwirkle};

/// A game that ended with seven tiles laid.
fn jammed_game() -> Record {
    Record::read(include_bytes!("data/jam.json")).unwrap()
}

/// That game, up to the end of its first whole round of swaps.
fn after_a_round_of_swaps(options: &str) -> Table<Qwirkle> {
    let mut table = table(options, "");
    for action in jammed_game().actions {
        if table.to_move() != ToMove::Chance && table.view(None).scene.idle == 2 {
            break;
        }
        play(&mut table, &action);
    }
    table
}

#[test]
fn a_version_1_record_without_the_option_ends_in_its_jam() {
    let table = Table::<Qwirkle>::from_record(&jammed_game()).unwrap();
    assert_eq!(table.view(None).scene.ending, Some(Ending::Idle));
    let rewritten = Record::read(table.record().to_json().as_bytes()).unwrap();
    assert_eq!(rewritten.options.get("jam"), Some("ends"));
}

#[test]
fn a_round_of_swaps_earns_a_wild_only_by_the_option() {
    for (options, earned) in [("", true), ("jam=ends", false), ("jam=wild", true)] {
        let mut table = after_a_round_of_swaps(options);
        let scene = table.view(table.to_move().seat()).scene;
        assert_eq!(scene.turn.wild_available, earned, "{options}");
        assert_eq!(table.apply(&format!("wild:{}@-4,4", scene.hand[0])).is_ok(), earned, "{options}");
        assert!(!table.view(None).scene.turn.wild_available);
    }
}

#[test]
fn whole_turns_in_a_jam_are_legal_and_miss_no_wild() {
    let state = after_a_round_of_swaps("jam=wild").state().clone();
    let turns = turns(&state);
    for turn in &turns {
        let mut after = state.clone();
        turn.iter().for_each(|&action| after.try_play(action).unwrap());
    }
    for action in legal(&state) {
        let Action::Wild(tile, cell) = action else { continue };
        let is_alike = |turn: &&parlour_search::Turn<Qwirkle>| {
            turn[..] == [action] || turn[..] == [Action::Place(tile, cell), Action::Done]
        };
        assert_eq!(turns.iter().filter(is_alike).count(), 1, "{action}");
    }
    assert_eq!(Qwirkle::imagine(&state.open_scene(), &mut Rng::new(0)), state);
}

#[test]
fn the_mask_in_a_jam_has_every_wild() {
    let state = after_a_round_of_swaps("jam=wild").state().clone();
    let mut mask = vec![false; state.action_count()];
    state.mark_legal(&mut mask);
    assert_eq!(mask.iter().filter(|&&marked| marked).count(), legal(&state).len());
}

/// How many of these games end with half of the tiles unlaid.
fn early_ends(options: &Options, level: &str) -> usize {
    let ends_early = |&seed: &u64| {
        let mut table = Table::<Qwirkle>::new(options, seed).unwrap();
        let mut bot = (OPPONENTS.iter().find(|opponent| opponent.name == level).unwrap().build)();
        table.settle();
        while let ToMove::Seat(seat) = table.to_move() {
            let view = table.view(Some(seat));
            if view.scene.board.len() > 36 {
                return false;
            }
            table.play(seat, &bot.choose(&view, &mut table.thinking(seat)).to_string()).unwrap();
        }
        table.view(None).scene.board.len() <= 36
    };
    (0..200).filter(ends_early).count()
}

#[test]
fn games_end_early_only_by_the_option() {
    for level in ["easy", "medium"] {
        assert!(early_ends(&Options::default().with("jam", "ends"), level) > 0, "{level}");
        assert_eq!(early_ends(&Options::default(), level), 0, "{level}");
    }
}

#[test]
fn the_search_may_swap_at_the_start_but_not_after_a_round_of_it() {
    let swaps_after = |swaps: usize, seed: u64| {
        let mut table = Table::<Qwirkle>::new(&Options::default(), seed).unwrap();
        table.settle();
        for _ in 0..swaps {
            let swap = legal(table.state()).into_iter().find(|action| matches!(action, Action::Swap(_)));
            table.play(table.to_move().seat().unwrap(), &swap.unwrap().to_string()).unwrap();
        }
        matches!(analysed(table.state(), &[], 20_000)[0].turn[0], Action::Swap(_))
    };
    assert!((0..20).any(|seed| swaps_after(0, seed)));
    assert!(!(0..20).any(|seed| swaps_after(2, seed) || swaps_after(5, seed)));
}
