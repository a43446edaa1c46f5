//! Bots that are out of step, crash unseen, or stay alive.

use serde_json::{Value, json};

use crate::programs::{AMPLE, python, test_bot};
use crate::support::{Home, parlour};

fn play(home: &Home, run: &str, bots: [&str; 2]) -> Value {
    home.arena(run, &[bots[0], bots[1], "--seed=1", "--save=run", "--json", "--bot-time", AMPLE]).json()
}

fn reasons(report: &Value, kind: &str) -> Vec<String> {
    let incidents = report[kind].as_array().unwrap().iter().filter(|incident| incident["player"] == "test");
    incidents.map(|incident| incident["reason"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_bot_that_is_out_of_step_is_named_in_every_game() {
    for manner in ["twice", "stray"] {
        let report = play(&Home::new(), "four --games 6", [&test_bot(manner), "random"]);
        let named = [reasons(&report, "forfeits"), reasons(&report, "faults")].concat();
        assert!(named.len() == 6 && named.iter().all(|reason| reason.contains("out of step")), "{named:?}");
        let command = python("tests/cli/programs/bot.py");
        let check = parlour(&["check-bot", "four", &format!("{command} {manner}"), "--movetime", AMPLE], "");
        assert!(check.code == Some(1) && check.out.contains("out of step"), "{}", check.out);
    }
}

#[test]
fn a_farewell_is_no_fault() {
    let report = play(&Home::new(), "four --games 2", [&test_bot("farewell"), "random"]);
    assert_eq!([&report["forfeits"], &report["faults"]], [&json!([]); 2]);
}

#[test]
fn a_bot_that_crashed_wins_only_with_a_report() {
    let home = Home::new();
    let broken = test_bot("illegal").replace("test=", "other=");
    let report = play(&home, "four --games 2 --opening 0", [&test_bot("stillborn"), &broken]);
    assert_eq!([&report["players"][0]["wins"], &report["players"][0]["faults"]], [1, 1]);
    assert!(reasons(&report, "faults")[0].ends_with("ValueError: no model"), "{report}");
    assert!(home.arena("merge run", &[]).ok().contains("test showed a fault at the end of 1 game."));
    assert!(home.arena("merge run --csv", &[]).err.contains("test showed a fault"));
}

#[test]
fn the_arena_names_a_missing_flush() {
    let home = Home::new();
    let bot = test_bot("unflushed");
    let mut arena = home.command(&["arena", "four", &bot, "random", "--games=1", "--opening=0"]);
    let report = arena.env_remove("PYTHONUNBUFFERED").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&report).contains("it was not flushed"));
}

#[test]
fn a_bot_that_offers_to_stay_plays_on_and_logs_each_game() {
    let home = Home::new();
    let report = play(&home, "four --games 5 --threads 1", [&test_bot("stay"), "random"]);
    assert_eq!([&report["forfeits"], &report["faults"]], [&json!([]); 2]);
    assert_eq!(home.text_of("input-ended").lines().count(), 1);
    assert_eq!(home.text_of("run/logs/1-test.log").matches("a new game").count(), 5);
}

#[test]
fn a_bot_that_stays_and_then_crashes_is_reported_and_started_again() {
    let report = play(&Home::new(), "four --games 2 --threads 1", [&test_bot("stay sore"), "random"]);
    assert_eq!(report["forfeits"], json!([]));
    assert_eq!(reasons(&report, "faults").iter().filter(|reason| reason.ends_with("no more")).count(), 2);
}
