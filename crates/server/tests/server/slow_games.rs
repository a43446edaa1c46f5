//! Games that last days: whose turn it is, tidying up, and clocks with nobody at the table.

use serde_json::{Value, json};

use crate::client::Browser;
use crate::support::{TestServer, against, delete, eventually, shared_screen, with};

fn entry(browser: &Browser, id: &str) -> Value {
    let list = browser.get("/api/tables").json();
    list["tables"].as_array().unwrap().iter().find(|entry| entry["id"] == id).cloned().unwrap_or_default()
}

fn invitation(game: &str, third: Option<Value>) -> Value {
    let seats: Vec<_> =
        [json!({"kind": "here"})].into_iter().chain(third).chain([json!({"kind": "invited"})]).collect();
    json!({"game": game, "seats": seats, "pace_ms": 10_000})
}

#[test]
fn a_list_says_whose_turn_it_is() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    pair.play("4");
    let glance = |entry: Value| json!([entry["status"], entry["your_turn"], entry["awaited"]]);
    assert_eq!(glance(entry(&pair.browsers[0], &pair.id)), json!(["playing", false, [2]]));
    assert_eq!(glance(entry(&pair.browsers[1], &pair.id)), json!(["playing", true, [2]]));
    let waiting = pair.browsers[0].create(&invitation("four", None));
    assert_eq!(glance(entry(&pair.browsers[0], &waiting)), json!(["waiting", false, [2]]));
}

#[test]
fn a_computer_between_two_people_plays_on_when_both_have_gone() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four", "pace_ms": 10_000}));
    let [ann, bob] = pair.browsers.clone();
    pair.play("4");
    pair.bob.order(json!({"type": "leave"})).ok();
    assert_eq!(
        pair.bob.state["seats"][1],
        json!({"kind": "computer", "name": "Bob", "opponent": "medium", "left": "resignation"})
    );
    let id = pair.id.clone();
    drop(pair);
    eventually(|| entry(&ann, &id)["your_turn"] == true);
    assert_eq!((&entry(&bob, &id)["left"], &entry(&bob, &id)["yours"]), (&json!([2]), &json!([])));
}

#[test]
fn a_game_is_erased_when_nobody_lists_it_and_not_while_somebody_is_opposed() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    let path = format!("/api/tables/{}", pair.id);
    let [ann, bob] = &pair.browsers;
    delete(ann, &path).refused(409, "still playing");
    delete(&server.browser(), &path).refused(403, "only watching");
    pair.ann.order(json!({"type": "resign"})).ok();
    assert_eq!(delete(ann, &path).json(), json!({"erased": false}));
    assert!(entry(ann, &pair.id).is_null() && entry(bob, &pair.id)["status"] == "over");
    assert_eq!(delete(bob, &path).json(), json!({"erased": true}));
    pair.bob.closed().refused("not_found", "deleted");
    bob.get(&path).refused(404, "no such table");

    let cancelled =
        format!("/api/tables/{}", ann.create(&invitation("qwirkle", Some(json!({"kind": "invited"})))));
    delete(ann, &cancelled).json();
    bob.get(&cancelled).refused(404, "no such table");
}

#[test]
fn a_loss_outlives_a_takeback_and_its_game_while_a_helped_win_does_not_count() {
    let server = TestServer::new();
    let ann = server.browser();
    let [left, helped] = [(); 2].map(|()| ann.create(&against("four", "easy")));
    ann.open(&left).order(json!({"type": "leave"})).ok();
    delete(&ann, &format!("/api/tables/{left}")).json();
    ann.post(&format!("/api/tables/{helped}/hint"), &Value::Null).json();
    let mut socket = ann.open(&helped);
    socket.order(json!({"type": "resign"})).ok();
    assert_eq!(socket.state["helped"], true);
    let standing = &ann.get("/api/record").json()["standings"][0];
    assert_eq!((&standing["losses"], &standing["helped"]), (&json!(1), &json!(1)));
}

#[test]
fn a_flag_falls_after_a_restart_with_nobody_at_the_table() {
    let mut server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four", "clock": {"initial_ms": 3_000, "each_turn": true}}));
    pair.play("4 4");
    server.restart();
    let ann = server.returning(&pair.browsers[0]);
    eventually(|| entry(&ann, &pair.id)["status"] == "over");
    assert_eq!(entry(&ann, &pair.id)["winners"], json!([2]));
}

#[test]
fn a_deserted_table_with_a_clock_leaves_memory() {
    let server = TestServer::new();
    let ann = server.browser();
    let mut socket =
        ann.open(&ann.create(&with(shared_screen("four"), "clock", json!({"initial_ms": 3_600_000}))));
    for column in ["4", "4"] {
        socket.act(column).ok();
    }
    assert_eq!(socket.state["clocks"]["running"], 1);
    drop(socket);
    eventually(|| ann.get("/health").json()["tables"] == 0);
}

#[test]
fn a_player_whose_promised_ping_fails_to_come_is_shown_as_gone() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    pair.play("4");
    pair.bob.send(&json!({"type": "ping", "next_ms": 0}));
    pair.ann.until(|message| message["connected"] == json!([1]));
    pair.ann.reach(|state| state["patience_ms"].is_u64());
    pair.bob.send(&json!({"type": "ping"}));
    pair.ann.until(|message| message["connected"] == json!([1, 2]));
}

#[test]
fn a_reset_game_stays_listed_and_a_finished_one_resets_beside_its_rematch() {
    let server = TestServer::new();
    let ann = server.browser();
    let id = ann.create(&shared_screen("four"));
    let reset = || ann.post(&format!("/api/tables/{id}/reset"), &Value::Null).id();
    let mut socket = ann.open(&id);
    socket.act("4").ok();
    let first = reset();
    assert_eq!(
        (&entry(&ann, &id)["status"], &entry(&ann, &first)["status"]),
        (&json!("playing"), &json!("playing"))
    );
    socket.order(json!({"type": "resign"})).ok();
    socket.order(json!({"type": "offer_rematch"})).ok();
    assert!(
        socket.state["rematch"]
            .as_str()
            .is_some_and(|rematch| ![first, reset()].iter().any(|id| id == rematch))
    );
}

#[test]
fn no_address_that_a_person_opens_shows_json() {
    let server = TestServer::new();
    let open =
        |path: &str| server.browser().request(&format!("GET {path}"), &[("Accept", "text/html,*/*")], b"");
    for (path, status, kind) in [
        ("/t/abc.", 200, "text/html"),
        ("/no.such", 404, "text/html"),
        ("/api/tables/abc", 404, "text/plain"),
    ] {
        let answer = open(path);
        assert!(
            answer.status == status && answer.header("content-type").unwrap().starts_with(kind),
            "{answer:?}"
        );
    }
}
