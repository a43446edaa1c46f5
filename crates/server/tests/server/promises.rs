//! What each release stored is served whole: its tables, offers, clocks, owners, records and house rules.
//!
//! Each wrote a `server` in `fixtures`, and gave each key the answers beside it. Never regenerate them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use parlour_store::Store;
use serde_json::{Map, Value, json};

use crate::client::Browser;
use crate::support::TestServer;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(name)
}

fn browser(server: &TestServer, digit: &str) -> Browser {
    Browser { key: digit.repeat(32), ..server.browser() }
}

/// Objects may have gained fields, and a list may have gained the games that were reset.
#[track_caller]
fn assert_holds_all_of(now: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(fields) => {
            for (name, field) in fields {
                // Restarting a clock is a change to its table.
                if name == "seq" && now["clocks"]["running"].is_number() {
                    assert!(now[name].as_u64() > field.as_u64(), "{place}");
                    continue;
                }
                assert_holds_all_of(&now[name], field, &format!("{place}.{name}"));
            }
        }
        Value::Array(items) => {
            let mut kept = now.as_array().unwrap().clone();
            kept.retain(|item| {
                items.iter().any(|earlier| earlier["id"] == item["id"]) || item["id"].is_null()
            });
            assert_eq!(kept.len(), items.len(), "{place}");
            for (now, then) in kept.iter().zip(items) {
                assert_holds_all_of(now, then, place);
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn each_key_is_told_all_that_the_first_release_told_it() {
    let server = TestServer::of_copy(&fixture("v1/house/parlour.db"));
    let mut answers: Map<String, Value> =
        serde_json::from_slice(&fs::read(fixture("v1/house/answers.json")).unwrap()).unwrap();
    // The first release's page overlooked this game's house rules.
    answers[&"c".repeat(32)]["/api/tables/local-1"] =
        json!({"settings": {"takebacks": false, "hints": false}});
    for (key, routes) in answers {
        for (path, then) in routes.as_object().unwrap() {
            assert_holds_all_of(&browser(&server, &key[..1]).get(path).json(), then, path);
        }
    }
}

#[test]
fn each_key_is_told_all_that_the_second_release_told_it() {
    let server = TestServer::of_copy(&fixture("v2/house/parlour.db"));
    let answers: Map<String, Value> =
        serde_json::from_slice(&fs::read(fixture("v2/house/answers.json")).unwrap()).unwrap();
    for (key, routes) in answers {
        for (path, then) in routes.as_object().unwrap() {
            assert_holds_all_of(&browser(&server, &key[..1]).get(path).json(), &as_of_today(then), path);
        }
    }
}

#[test]
fn people_who_played_in_the_second_release_are_on_each_others_lists() {
    let server = TestServer::of_copy(&fixture("v2/house/parlour.db"));
    let score = |digit| {
        let people = browser(&server, digit).get("/api/people").json()["people"].clone();
        json!([people[0]["name"], people[0]["games"], people[0]["wins"], people[0]["losses"], people[1]])
    };
    assert_eq!([score("a"), score("b")], [json!(["Guest", 1, 1, 0, null]), json!(["Third", 1, 0, 1, null])]);
}

/// What that release left unsaid, and what cannot stay as it was.
fn as_of_today(then: &Value) -> Value {
    let mut today = match then {
        Value::Array(items) => return items.iter().map(as_of_today).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, field)| (name.clone(), as_of_today(field))).collect()
        }
        _ => return then.clone(),
    };
    let fields: &mut Map<_, _> = &mut today;
    if fields.contains_key("powerups") {
        fields.entry("jam").or_insert("ends".into());
    }
    // The computer in the seat that was given up had the top score.
    if fields.get("scores") == Some(&json!([70, 109, 73])) {
        fields.insert("winners".into(), json!([3]));
    }
    // A clock stands while no server runs.
    fields.remove("deadline_ms");
    today.into()
}

#[test]
fn its_games_go_on_by_their_own_terms() {
    let server = TestServer::of_copy(&fixture("v1/house/parlour.db"));
    let mut store = Store::open(&server.database()).unwrap();
    let mut seated = |number: &str| store.sitting(number.parse().unwrap()).unwrap();
    assert_eq!(seated("4").sitting.terms().engines().movetime, Some(Duration::from_millis(75)));
    assert_eq!(seated("10").sitting.deadline(), None, "it was reset, and so left");

    let mut guest = browser(&server, "b").open(&seated("5").table_id);
    assert!(guest.state["clocks"]["left_ms"][1].as_u64().unwrap() > 500_000);
    guest.order(json!({"type": "answer", "accept": true})).ok();
    assert_eq!((guest.history(), &guest.state["clocks"]["running"]), (&json!(["4", "4"]), &json!(1)));
    let listed = browser(&server, "a").get("/api/tables").json();
    assert_eq!(
        (&listed["tables"][0]["id"], &listed["tables"][0]["your_turn"]),
        (&guest.state["id"], &json!(true))
    );
}
