//! Runs that are resumed, sharded and merged.

use std::fs;
use std::process::Command;

use crate::programs::untimed;
use crate::support::{Home, PARLOUR};

const RUN: &str = "four easy random adaptive medium -o width=5 -o height=4 --games 7 --seed 3 --json";
const RESULTS: &str = "run/results.jsonl";

fn write(home: &Home, file: &str, bytes: impl AsRef<[u8]>) {
    fs::write(home.path().join(file), bytes).unwrap();
}

#[test]
fn a_run_cut_off_anywhere_resumes_to_the_same_result() {
    let home = Home::new();
    let whole = untimed(home.arena(RUN, &["--save", "run"]));
    let results = home.text_of(RESULTS);
    let header = results.find('\n').unwrap();
    for length in [0, 5, header - 9, header, header + 20, results.len() / 2, results.len() - 2] {
        write(&home, RESULTS, &results[..length]);
        assert_eq!(untimed(home.arena(RUN, &["--save", "run"])), whole, "cut at {length}");
        assert_eq!(untimed(home.arena("merge run --json", &[])), whole, "cut at {length}");
    }
}

#[test]
fn a_resumed_run_keeps_its_seed_and_plays_no_game_twice() {
    let home = Home::new();
    let run = || home.arena("four easy random --games 6 --save run --json", &[]).json();
    let first = run();
    fs::remove_file(home.path().join("run/game-00002.json")).unwrap();
    assert_eq!(run(), first);
    assert_eq!(home.text_of("run/game-00002.json"), "");
}

#[test]
fn results_read_alike_after_an_editor_has_saved_them() {
    let home = Home::new();
    let whole = home.arena(RUN, &["--save", "run"]).json();
    let edited = format!("\u{feff}{}", home.text_of(RESULTS).replace('\n', " \r\n\r\n"));
    for bytes in [edited.encode_utf16().flat_map(u16::to_le_bytes).collect(), edited.into_bytes()] {
        write(&home, RESULTS, bytes);
        assert_eq!(home.arena("merge --json", &[RESULTS]).json(), whole);
        assert_eq!(home.arena(RUN, &["--save", "run"]).json(), whole);
    }
}

#[test]
fn other_settings_and_damage_are_refused_and_nothing_is_lost() {
    let home = Home::new();
    home.arena("four easy random --games 4 --seed 1 --save run", &[]).ok();
    let results = home.text_of(RESULTS);
    for (other, cause) in [
        ("four easy random --games 6", "its games setting is 4, not 6"),
        ("four easy random --games 4 --seed 2", "its seed setting is 1, not 2"),
        ("four easy random --games 4 --movetime 9", "its movetime setting is unset, not 9"),
        ("four easy random --games 4 -o width=8", "its options setting"),
        ("four easy medium --games 4", "its player 2 is random=random, not medium=medium"),
        ("four easy random --games 5 --seed 1 --shard 1/2", "a different run"),
    ] {
        home.arena(other, &["--save", "run"]).refused(1, cause);
        assert_eq!(home.text_of(RESULTS), results);
    }
    for (damaged, cause) in [
        (results.replacen("\"winners\"", "winners", 1), "line 2 is damaged"),
        (results.replace("{\"game\":4,", "{\"game\":5,"), "not a game of this run"),
        (results.replace("\"version\":3", "\"version\":9"), "format version 9"),
        ("{\"notes\": ".to_owned(), "not a file of arena results"),
    ] {
        write(&home, RESULTS, &damaged);
        home.arena("four easy random --games 4 --save run", &[]).refused(1, cause);
        home.arena("merge run", &[]).refused(1, cause);
        assert_eq!(home.text_of(RESULTS), damaged);
    }
}

#[test]
fn a_merge_needs_every_shard_of_one_run() {
    let home = Home::new();
    let shard = |flags| home.arena("four easy random --games 8", flags).ok();
    shard(&["--seed=1", "--shard=1/2", "--save=a"]);
    shard(&["--seed=1", "--shard=2/2", "--save=b"]);
    shard(&["--seed=2", "--shard=2/2", "--save=other"]);
    home.arena("merge a", &[]).refused(1, "4 of 8 games are missing, the first being game 3");
    home.arena("merge a other", &[]).refused(1, "its seed setting is 2, not 1");
    home.arena("merge a .", &[]).refused(1, "no saved results");
    assert_eq!(home.arena("merge b a a --json", &[]).json()["games"], 8);
}

#[test]
fn shards_under_gnu_parallel_merge_to_the_unsharded_result() {
    let version = Command::new("parallel").arg("--version").output();
    if !version.is_ok_and(|version| version.stdout.starts_with(b"GNU parallel")) {
        assert!(std::env::var_os("CI").is_none() || cfg!(windows), "CI must have GNU parallel");
        return eprintln!("skipped: GNU parallel is not installed");
    }
    for run in [RUN, "four easy random --sprt 0,100 --games 200 --seed 3 --json"] {
        let home = Home::new();
        let mut parallel = Command::new("parallel");
        parallel.current_dir(home.path()).env("PARALLEL_HOME", home.path()).env("PARLOUR_HOME", home.path());
        parallel.args(["--quote", "--jobs", "3", PARLOUR, "arena"]).args(run.split(' '));
        let shards = parallel.args("--save run --shard {}/5 ::: 1 2 3 4 5".split(' ')).output().unwrap();
        assert!(shards.status.success(), "{}", String::from_utf8_lossy(&shards.stderr));
        let whole = untimed(home.arena(run, &["--save", "whole"]));
        assert_eq!(untimed(home.arena("merge run --json", &[])), whole);
        for game in 1..=whole["games"].as_u64().unwrap() {
            let record =
                |folder| fs::read(home.path().join(format!("{folder}/game-{game:05}.json"))).unwrap();
            assert_eq!(record("run"), record("whole"));
        }
    }
}

#[test]
fn a_run_overwrites_neither_other_records_nor_its_own_results() {
    let home = Home::new();
    let run =
        |more: &[&str]| home.run(&[&["arena", "four", "easy", "random", "--games", "2"], more].concat(), "");
    std::fs::write(home.path().join("game-00001.json"), "mine").unwrap();
    run(&["--save", "."]).refused(1, "could overwrite");
    run(&["--save", "run", "--games-csv", "run/results.jsonl"]).refused(2, "named like a saved result");
    assert_eq!(std::fs::read_to_string(home.path().join("game-00001.json")).unwrap(), "mine");
}
