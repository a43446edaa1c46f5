//! The arena folders of the first release open, resume and report whole.
//!
//! That release wrote `fixtures/v1/arena`, with its own reports beside the folders. Never regenerate them.
// Their settings name `python3`, which Windows lacks.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::programs::untimed;
use crate::support::Home;

const COMPLETE: &str = "four random --games 2 --save complete --json";
const BOT: &str = "first=bot:python3 bot.py";

fn fixture() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/arena")
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { fs::write(to, fs::read(from).unwrap()).unwrap() }
    }
}

fn home() -> Home {
    let home = Home::new();
    copy(&fixture(), home.path());
    home
}

fn stored(file: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture().join(file)).unwrap()).unwrap()
}

/// Objects may have gained fields, and nothing else may differ but a format's version.
#[track_caller]
fn assert_holds_all_of(now: &Value, then: &Value) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            for (key, value) in fields.iter().filter(|(key, _)| *key != "version") {
                assert_holds_all_of(&now[key], value);
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (now, then) in now.iter().zip(then) {
                assert_holds_all_of(now, then);
            }
        }
        _ => assert_eq!(now, then),
    }
}

#[test]
fn a_finished_folder_reports_as_it_did_and_keeps_its_records_and_logs() {
    let home = home();
    assert_holds_all_of(&home.arena("merge complete --json", &[]).json(), &stored("complete.json"));
    assert_holds_all_of(&home.arena(COMPLETE, &[BOT, "adaptive"]).json(), &stored("complete.json"));
    for record in (1..=6).map(|game| format!("complete/game-{game:05}.json")) {
        assert_holds_all_of(&home.run(&["export", &record], "").json(), &stored(&record));
    }
    assert_eq!(home.text_of("complete/logs/2-first.log").matches("no idea").count(), 2);
}

#[test]
fn an_interrupted_folder_resumes_to_the_result_that_it_would_have_had() {
    let run = "qwirkle a=random b=random c=random -o players=3 -o radius=3 -o powerups=2 --games 2";
    let report = untimed(home().arena(run, &[BOT, "--bot-time=120000", "--save=interrupted", "--json"]));
    let mut expected = stored("resumed.json");
    expected.as_object_mut().unwrap().remove("timing");
    assert_holds_all_of(&report, &expected);
}
