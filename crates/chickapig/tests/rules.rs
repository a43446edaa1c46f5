//! The rules, their refusals and the scene, from the starting position.

use std::collections::HashMap;

use parlour_chickapig::{Chickapig, Direction, Kind, Square};
use parlour_core::{Game, Options, Rng, Seat, Table, Winners};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

fn table(options: &[&str], actions: &str) -> Table<Chickapig> {
    let mut table = Table::new(&Options::parse(options).unwrap(), 0).unwrap();
    table.apply_all(actions).unwrap();
    table
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn refusals_say_why() {
    for (before, action, reason) in [
        ("", "f1-h1", "the die must be rolled first"),
        ("", "pass", "the die must be rolled first"),
        ("", "roll:7", "the die shows a number from 1 to 6"),
        ("roll:3", "roll:6", "the die has been rolled; make your 3 moves first"),
        ("roll:1", "roll:6", "the die has been rolled; make your last move first"),
        ("roll:3", "pass", "you can still move, so you may not pass"),
        ("roll:3", "a5-a6", "there is no piece on a5"),
        ("roll:3", "b14-b2", "that is X's chickapig"),
        ("roll:1 b1-a1 roll:1", "f2-f3", "that is O's haybale"),
        ("roll:3", "f1-f1", "a move must take the piece to another square"),
        ("roll:3", "f2-g3", "a haybale moves in a straight line: up, down, left or right"),
        ("roll:3", "f2-h2", "a haybale moves only one square, here to g2"),
        ("roll:3 f1-h1", "h1-h9", "a chickapig slides until it is stopped, here on h14"),
        ("roll:3", "f1-f2", "the chickapig on f1 cannot move up: the haybale on f2 is in the way"),
        ("roll:3", "f1-f0", "the fence is in the way"),
        ("roll:3 b1-a1", "a1-`1", "the fence is in the way"),
        ("roll:3 m1-n1", "n1-o1", "the fence is in the way"),
        ("roll:3", "f1-z9", "there is no square 'z9'; the fence runs round a1 to n14"),
        ("roll:3", "up", "'up' is not a move; write where a piece stands and where it stops, like f1-h1"),
    ] {
        assert_eq!(table(&[], before).apply(action).unwrap_err().to_string(), reason, "{before} {action}");
    }
}

#[test]
fn a_goal_may_be_shut_only_where_blockades_are_allowed() {
    let opening = "roll:4 f2-g2 g2-g1";
    let refusal = table(&[], opening).apply("i1-h1").unwrap_err().to_string();
    assert_eq!(refusal, "that would shut the chickapig on b14 off from its goal; you must leave it a path");
    assert!(table(&["blockade=allowed"], opening).apply("i1-h1").is_ok());
}

#[test]
fn a_direction_that_seals_says_so_whatever_square_is_named() {
    let mut table = table(&[], "roll:4 f2-g2 g2-g1");
    let by_direction = table.view(None).scene.aim(square("i1"), Direction::Left).unwrap_err();
    assert_eq!(table.apply("i1-a1").unwrap_err().to_string(), by_direction.to_string());
}

#[test]
fn a_point_restarts_the_count_to_a_stall() {
    let mut table = table(&["stall=2"], "roll:2 f1-h1 h1-h14 roll:1 b14-a14");
    assert_eq!((table.winners(), table.view(None).scene.idle_turns()), (None, 1));
    table.apply_all("roll:1 b1-a1").unwrap();
    assert_eq!(table.winners(), Some(Winners::DRAW));
}

#[test]
fn the_scene_answers_a_cursor() {
    let scene = table(&[], "roll:2").view(None).scene;
    assert_eq!(scene.pick(square("f2")), Ok(Kind::Haybale));
    assert_eq!(scene.aim(square("b1"), Direction::Up).unwrap().to, square("b13"));
    let refusal = scene.aim(square("b1"), Direction::Down).unwrap_err();
    assert_eq!(refusal.to_string(), "the chickapig on b1 cannot move down: the fence is in the way");
    assert_eq!(scene.movable().count(), 10);
    assert_eq!(table(&[], "").view(None).scene.movable().count(), 0);
}

#[test]
fn the_scene_in_json() {
    let scene = table(&[], "roll:2 f1-h1 h1-h14 roll:3 f13-g13").view(None).scene;
    let empty = "..............";
    let expected = json!({
        "board": [".X.X.X..X.X.X.", "......#.#.....", empty, ".....@..@.....", empty, empty, empty,
                  empty, empty, empty, ".....#..#.....", empty, ".....@..@.....", ".O.O....O.O.O."],
        "pieces": [
            {"chickapigs": ["b1", "d1", "m1", "i1", "k1"],
             "haybales": ["f2", "i2", "f11", "i11"], "goals": ["g14", "h14"]},
            {"chickapigs": ["b14", "d14", "f14", "i14", "k14", "m14"],
             "haybales": ["g13", "i13", "f4", "i4"], "goals": ["g1", "h1"]},
        ],
        "turn": 2, "roll": 3, "moves_left": 2, "this_turn": ["f13-g13"], "last_turn": ["f1-h1", "h1-h14"],
        "idle_turns": 0, "stall": 100, "blockade": "forbidden",
    });
    assert_eq!(serde_json::to_value(scene).unwrap(), expected);
}

#[test]
fn a_stall_goes_to_the_leader_only_by_that_option_and_only_if_there_is_one() {
    let (point, idling) = ("roll:2 f1-h1 h1-h14", "roll:1 f4-f5 roll:1 f2-f3");
    let led = table(&["stall=2", "stalled=leader"], &format!("{point} {idling}")).view(None);
    assert_eq!(led.winners, Some(Winners::only(Seat::FIRST)));
    assert_eq!(serde_json::to_value(led.scene).unwrap()["stall_winner"], 1);
    let level = table(&["stall=2", "stalled=leader"], "roll:1 f2-f3 roll:1 f4-f5");
    for drawn in [level, table(&["stall=2"], &format!("{point} {idling}"))] {
        assert_eq!(drawn.view(None).winners, Some(Winners::DRAW));
    }
}

#[test]
fn random_moves_are_uniform() {
    let table = table(&[], "roll:6 f2-g2 g2-g1");
    let legal = table.view(Some(Seat::FIRST)).legal;
    let (mut rng, mut counts) = (Rng::new(1), HashMap::new());
    for _ in 0..1000 * legal.len() {
        *counts.entry(table.state().random_action(&mut rng, &mut Vec::new())).or_insert(0) += 1;
    }
    assert!(legal.iter().all(|action| (870..1130).contains(&counts[action])), "{counts:?}");
    assert_eq!(counts.len(), legal.len());
}

#[test]
fn a_playout_is_the_game_that_random_actions_make() {
    for seed in 0..10 {
        let (mut fast, mut rng) = (table(&[], "").state().clone(), Rng::new(seed));
        let mut slow = fast.clone();
        let winners = fast.playout(&mut rng.clone(), &mut Vec::new());
        while slow.winners().is_none() {
            slow.try_play(slow.random_action(&mut rng, &mut Vec::new())).unwrap();
        }
        assert_eq!((Some(winners), fast), (slow.winners(), slow));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn text_is_played_or_changes_nothing(text in "(roll:|[a-pé`]?[0-9+]{0,3}[-–]?){1,2}.?") {
        let mut table = table(&[], "roll:2");
        let before = table.state().clone();
        prop_assert_eq!(table.apply(&text).is_err(), *table.state() == before);
    }
}
