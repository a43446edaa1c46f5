//! Games from start to end.

use std::time::{Duration, Instant};

use parlour_core::{Record, Rng};
use serde_json::{Value, json};

use crate::support::{TestServer, against, is_at_rest, shared_screen, with};

#[test]
fn a_whole_game_of_each_against_the_computer_makes_a_record_that_replays() {
    let server = TestServer::new();
    for game in parlour_catalog::games() {
        let ann = server.browser();
        let id = ann.create(&against(game.name(), "easy"));
        let (mut socket, mut rng) = (ann.open(&id), Rng::new(1));
        socket.reach(is_at_rest);
        while socket.state["status"] != "over" {
            let legal = socket.legal();
            socket.act(&legal[rng.below(legal.len())]).ok();
            socket.reach(is_at_rest);
        }
        let record = Record::read(&ann.get(&format!("/api/tables/{id}/record")).body).unwrap();
        assert_eq!(
            json!(parlour_catalog::replay(&record).unwrap().winners()),
            socket.state["view"]["winners"]
        );
        assert_eq!(record.seed, Some(1));

        let states: Vec<_> = socket.heard.iter().filter(|message| message["type"] == "state").collect();
        assert!(states.iter().zip(1..).all(|(state, seq)| state["seq"] == seq), "a state was skipped");
        let events = move_list(&states);
        assert_eq!(events.len(), record.actions.len());
        assert_eq!(
            events.iter().rev().find_map(|event| event.get("scores")),
            Some(&socket.state["view"]["scores"])
        );
    }
}

fn move_list(states: &[&Value]) -> Vec<Value> {
    states.iter().fold(Vec::new(), |mut events, state| {
        events.truncate(state["events_from"].as_u64().unwrap() as usize);
        events.extend_from_slice(state["events"].as_array().unwrap());
        events
    })
}

#[test]
fn a_game_waits_for_the_invited_and_later_comers_watch() {
    let server = TestServer::new();
    let id = {
        let host = server.browser();
        let id = host.create(&json!({"game": "four", "seats": [{"kind": "here"}, {"kind": "invited"}]}));
        host.open(&id).act("4").refused("illegal", "every seat is taken");
        id
    };
    let (mut bob, mut cy) = (server.browser().open(&id), server.browser().open(&id));
    bob.order(json!({"type": "sit", "name": "Bob", "seat": 1})).refused("illegal", "not open");
    bob.order(json!({"type": "sit", "name": "B\u{1b}ob"})).refused("invalid", "control");
    bob.order(json!({"type": "sit", "name": " <b>'Bob\"; -- "})).ok();
    cy.order(json!({"type": "sit", "name": "Cy"})).refused("illegal", "you can watch");
    assert_eq!(cy.state["seats"][1], json!({"kind": "person", "name": "<b>'Bob\"; --"}));
    assert_eq!(cy.state["status"], "playing");
}

#[test]
fn presence_follows_arrivals_and_departures() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    let _watcher = server.browser().open(&pair.id);
    pair.ann.until(|message| *message == json!({"type": "presence", "connected": [1, 2], "watchers": 1}));
    drop(pair.bob);
    pair.ann.until(|message| *message == json!({"type": "presence", "connected": [1], "watchers": 1}));
}

#[test]
fn nobody_acts_for_another_seat() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    pair.bob.act("4").refused("illegal", "not your turn");
    pair.bob.order(json!({"type": "resign", "seat": 1})).refused("forbidden", "not your seat");
    pair.ann.order(json!({"type": "pace", "paused": true})).refused("forbidden", "nobody else plays");
    pair.play("4");
    pair.ann.order(json!({"type": "takeback"})).ok();
    for browser in [server.browser(), server.owner()] {
        let mut watcher = browser.open(&pair.id);
        for kind in ["act", "takeback", "answer", "resign", "offer_rematch", "see_result", "pace"] {
            watcher.order(json!({"type": kind, "action": "1", "accept": true})).refused("forbidden", "only");
        }
        assert_eq!(watcher.history(), &json!(["4"]));
    }
}

#[test]
fn a_refused_action_gets_the_referees_reason() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    pair.play("1 1 1 1 1 1");
    pair.ann.act("1").refused("illegal", "full");
}

#[test]
fn a_repeated_action_is_applied_once_and_a_stale_one_not_at_all() {
    let server = TestServer::new();
    let ann = server.browser();
    let id = ann.create(&shared_screen("four"));
    let mut socket = ann.open(&id);
    let command = json!({"type": "act", "id": "a", "seq": 1, "action": "4"});
    socket.order(command.clone()).ok();
    let mut again = ann.open(&id);
    again.order(command.clone()).ok();
    again.order(with(command, "id", "b")).refused("stale", "has changed");
    assert_eq!(again.history(), &json!(["4"]));
}

#[test]
fn computers_play_at_their_pace_and_only_while_somebody_watches() {
    let server = TestServer::new();
    let (host, computer) = (server.browser(), json!({"kind": "computer", "opponent": "random"}));
    let id = host.create(&json!({"game": "chickapig", "seats": [computer, computer], "pace_ms": 20}));
    let seq = || host.get(&format!("/api/tables/{id}")).json()["seq"].clone();
    let stands_still = || {
        let before = seq();
        std::thread::sleep(Duration::from_millis(100));
        seq() == before
    };
    assert!(stands_still() && seq() == 1);

    let start = Instant::now();
    let mut socket = host.open(&id);
    socket.reach(|state| state["seq"] == 7);
    assert!(start.elapsed() >= Duration::from_millis(100));
    socket.order(json!({"type": "pace", "paused": true})).ok();
    assert!(stands_still());
    socket.order(json!({"type": "pace", "paused": false})).ok();
    socket.wait_for("state");
    drop(socket);
    crate::support::eventually(stands_still);
    assert_eq!(host.get(&format!("/api/tables/{id}")).json()["status"], "playing");
}

#[test]
fn four_seats_mix_people_and_computers() {
    let server = TestServer::new();
    let seats = json!([{"kind": "computer", "opponent": "Easy"}, {"kind": "here"}, {"kind": "invited"}, {"kind": "here"}]);
    let ann = server.browser();
    let id = ann.create(&json!({"game": "qwirkle", "seats": seats, "pace_ms": 0}));
    let (mut ann, mut bob) = (ann.open(&id), server.browser().open(&id));
    bob.order(json!({"type": "sit", "name": "Bob"})).ok();
    let mut viewpoints = Vec::new();
    for is_anns_turn in [true, false, true] {
        let socket = if is_anns_turn { &mut ann } else { &mut bob };
        socket.reach(is_at_rest);
        viewpoints.push(socket.state["view"]["seat"].clone());
        let swap = socket.legal().into_iter().find(|action| action.starts_with("swap")).unwrap();
        socket.act(&swap).ok();
    }
    assert_eq!(viewpoints, [2, 3, 4]);
    assert_eq!(ann.state["you"]["seats"], json!([2, 4]));
}
