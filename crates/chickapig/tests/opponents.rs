//! How the levels behave.

use std::time::Duration;

use parlour_chickapig::{Chickapig, OPPONENTS, analysis};
use parlour_core::conformance::{opponents_play_legally, plays_as_recorded};
use parlour_core::{Bot, Options, Record, Rng, Seat, Stop, Table, Thinking, ToMove};
use parlour_search::Budget;

fn table(actions: &str) -> Table<Chickapig> {
    let mut table = Table::new(&Options::default(), 0).unwrap();
    table.apply_all(actions).unwrap();
    table
}

fn bot(name: &str) -> Box<dyn Bot<Chickapig>> {
    (OPPONENTS.iter().find(|opponent| opponent.name == name).unwrap().build)()
}

fn act(table: &mut Table<Chickapig>, bot: &mut dyn Bot<Chickapig>, stop: &Stop) {
    let seat = table.to_move().seat().unwrap();
    let action = bot.choose(&table.view(Some(seat)), &mut table.thinking(seat).stopped_by(stop));
    table.apply(&action.to_string()).unwrap();
}

fn finish_turn(table: &mut Table<Chickapig>, bot: &mut dyn Bot<Chickapig>, stop: &Stop) {
    while let ToMove::Seat(_) = table.to_move() {
        act(table, bot, stop);
    }
}

fn budget() -> Budget {
    Budget::new(&Thinking::new(Rng::new(0)), 10_000)
}

/// The first recorded game, up to the roll before its winning move.
fn about_to_win() -> Table<Chickapig> {
    let game: serde_json::Value =
        serde_json::from_str(include_str!("data/vectors.jsonl").lines().next().unwrap()).unwrap();
    table(game["actions"].as_str().unwrap().rsplit_once(' ').unwrap().0)
}

#[test]
fn every_level_plays_legally_under_every_option() {
    for options in [&[][..], &["blockade=allowed"], &["stall=2"], &["stall=4", "stalled=leader"]] {
        opponents_play_legally(OPPONENTS, options, Duration::from_millis(1));
    }
}

#[test]
fn every_level_takes_a_win_in_one() {
    for opponent in OPPONENTS {
        let mut table = about_to_win();
        act(&mut table, &mut *(opponent.build)(), &Stop::default());
        assert_eq!(table.view(None).scores[0], 6, "{}", opponent.name);
    }
}

#[test]
fn medium_plans_two_points_from_a_four() {
    let mut table = table("roll:4");
    finish_turn(&mut table, &mut *bot("medium"), &Stop::default());
    assert_eq!(table.view(None).scores, [2, 0]);
}

#[test]
fn a_takeback_in_mid_turn_drops_the_plan() {
    let (mut table, mut medium) = (table("roll:4"), bot("medium"));
    act(&mut table, &mut *medium, &Stop::default());
    table.rewind(1);
    table.apply("f2-g2").unwrap();
    let mut fresh = table.clone();
    finish_turn(&mut table, &mut *medium, &Stop::default());
    finish_turn(&mut fresh, &mut *bot("medium"), &Stop::default());
    assert_eq!(table.record(), fresh.record());
}

#[test]
fn a_stopped_search_still_makes_a_whole_turn() {
    let stop = Stop::default();
    stop.raise();
    for opponent in OPPONENTS {
        let mut table = table("roll:6");
        finish_turn(&mut table, &mut *(opponent.build)(), &stop);
        assert_eq!(table.open_history().len(), 7, "{}", opponent.name);
    }
}

#[test]
fn the_best_turn_is_valued_as_the_position_that_it_reaches() {
    let mut table = table("roll:4 f1-h1");
    let turn = analysis::best_turn(table.state(), &mut budget()).unwrap();
    for action in turn.actions {
        table.apply(&action.to_string()).unwrap();
    }
    let [first, second] =
        [Seat::FIRST, Seat::SECOND].map(|seat| analysis::value(table.state(), seat, &mut budget()));
    assert!((first - turn.value).abs() < 1e-9 && (first + second - 1.0).abs() < 1e-9);
}

#[test]
fn a_turn_that_can_win_is_worth_the_whole_point() {
    assert!(analysis::value(about_to_win().state(), Seat::SECOND, &mut budget()) <= 0.0);
    assert_eq!(analysis::best_turn(table("").state(), &mut budget()), None);
}

#[test]
fn hard_v1_plays_as_the_first_release_did() {
    let yardstick = OPPONENTS.iter().find(|opponent| opponent.name == "hard-v1").unwrap();
    plays_as_recorded(yardstick, &Record::read(include_bytes!("data/hard-v1.json")).unwrap());
}

#[test]
fn a_deep_search_is_the_same_on_one_thread_and_on_two() {
    let search = |helped| {
        let mut budget = Budget::new(&Thinking::new(Rng::new(0)), 600_000).with_helper(helped);
        (analysis::best_actions(table("roll:1").state(), &mut budget), budget.spent())
    };
    assert_eq!(search(false), search(true));
}
