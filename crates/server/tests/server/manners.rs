//! Takebacks, resigning, rematches and clocks.

use serde_json::{Value, json};

use crate::client::{Socket, Verdict};
use crate::support::{TestServer, against, is_at_rest, shared_screen, with};

fn take_back(socket: &mut Socket) -> Verdict {
    socket.order(json!({"type": "takeback"}))
}

fn answer(socket: &mut Socket, accept: bool) -> Verdict {
    socket.order(json!({"type": "answer", "accept": accept}))
}

fn sit_down(server: &TestServer, table: &Value) -> Socket {
    let browser = server.browser();
    browser.open(&browser.create(table))
}

fn place_a_tile(socket: &mut Socket) {
    let action = socket.legal().into_iter().find(|action| action.contains('@')).unwrap();
    socket.act(&action).ok();
}

#[test]
fn against_the_computer_a_takeback_goes_to_your_own_last_decision() {
    let server = TestServer::new();
    let mut ann = sit_down(&server, &against("four", "easy"));
    take_back(&mut ann).refused("illegal", "nothing to take back");
    ann.act("4").ok();
    ann.reach(is_at_rest);
    assert_eq!(ann.state["you"]["takeback"], "now");
    take_back(&mut ann).ok();
    assert_eq!((ann.history(), &ann.state["events_from"]), (&json!([]), &json!(0)));
}

#[test]
fn a_takeback_drops_the_move_that_the_computer_was_about_to_make() {
    let server = TestServer::new();
    let mut ann = sit_down(&server, &with(against("four", "easy"), "pace_ms", 10_000));
    ann.act("4").ok();
    take_back(&mut ann).ok();
    ann.order(json!({"type": "pace", "pace_ms": 0})).ok();
    ann.act("1").ok();
    ann.reach(is_at_rest);
    assert_eq!((&ann.history()[0], ann.history().as_array().unwrap().len()), (&json!("1"), 2));
}

#[test]
fn between_people_a_takeback_needs_consent() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    pair.play("4 5");
    take_back(&mut pair.ann).ok();
    assert_eq!(pair.ann.state["offer"], json!({"seat": 1, "ply": 0, "waiting": [2]}));
    answer(&mut pair.ann, true).refused("forbidden", "the others");
    answer(&mut pair.bob, false).ok();
    assert_eq!(pair.bob.history(), &json!(["4", "5"]));

    take_back(&mut pair.ann).ok();
    pair.play("6");
    answer(&mut pair.bob, true).refused("illegal", "nobody is asking");

    take_back(&mut pair.bob).ok();
    answer(&mut pair.ann, true).ok();
    assert_eq!(pair.ann.history(), &json!(["4"]));
}

#[test]
fn takebacks_can_be_disallowed() {
    let server = TestServer::new();
    let mut screen = sit_down(&server, &with(shared_screen("four"), "takebacks", false));
    screen.act("4").ok();
    assert_eq!(screen.state["you"]["takeback"], Value::Null);
    take_back(&mut screen).refused("forbidden", "off at this table");
}

#[test]
fn a_tile_comes_back_before_done_but_never_past_a_draw_between_people() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "qwirkle"}));
    let mut screen = sit_down(&server, &shared_screen("qwirkle"));
    for socket in [&mut pair.ann, &mut screen] {
        let before = socket.state["view"].clone();
        place_a_tile(socket);
        assert_eq!(socket.state["you"]["takeback"], "turn");
        take_back(socket).ok();
        assert_eq!(socket.state["view"], before);
        place_a_tile(socket);
        socket.act("done").ok();
        take_back(socket).refused("illegal", "tiles have been drawn");
    }
    let mut alone = sit_down(&server, &against("qwirkle", "easy"));
    place_a_tile(&mut alone);
    alone.act("done").ok();
    alone.reach(is_at_rest);
    take_back(&mut alone).ok();
}

#[test]
fn a_finished_game_goes_on_only_if_it_is_private_and_has_no_seed_to_give_away() {
    let server = TestServer::new();
    let mut screen = sit_down(&server, &with(shared_screen("four"), "from", "121212"));
    screen.act("1").ok();
    take_back(&mut screen).ok();
    assert_eq!(screen.state["status"], "playing");

    let mut pair = server.pair(json!({"game": "four", "from": "121212"}));
    pair.play("1");
    take_back(&mut pair.bob).refused("illegal", "over");

    let mut dice = sit_down(&server, &with(shared_screen("chickapig"), "options", json!({"stall": 2})));
    while dice.state["status"] != "over" {
        dice.act(&dice.legal()[0]).ok();
    }
    take_back(&mut dice).refused("illegal", "over");
}

#[test]
fn after_a_resignation_both_get_the_same_rematch_with_the_seats_turned() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four", "options": {"width": 5}}));
    pair.ann.order(json!({"type": "offer_rematch"})).refused("illegal", "finish this game");
    pair.bob.order(json!({"type": "resign"})).ok();
    assert_eq!(pair.bob.state["view"]["winners"], json!([1]));
    pair.ann.order(json!({"type": "offer_rematch"})).ok();
    pair.bob.order(json!({"type": "offer_rematch"})).ok();
    let next = pair.bob.state["rematch"].as_str().unwrap().to_owned();
    pair.ann.order(json!({"type": "offer_rematch"})).ok();
    assert_eq!(pair.ann.state["rematch"], *next);
    let state = pair.browsers[0].open(&next).state;
    assert_eq!((&state["you"]["seats"], &state["options"]["width"]), (&json!([2]), &json!(5)));
}

#[test]
fn a_clock_starts_with_the_second_turn_and_loses_the_game_even_with_nobody_connected() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four", "clock": {"initial_ms": 50}}));
    pair.play("4");
    assert_eq!(pair.ann.state["clocks"], json!({"left_ms": [50, 50], "running": null, "gift_ms": 15_000}));
    pair.bob.act("4").ok();
    assert_eq!(pair.bob.state["clocks"]["running"], 1);
    drop((pair.ann, pair.bob));
    let state = || pair.browsers[0].get(&format!("/api/tables/{}", pair.id)).json();
    crate::support::eventually(|| state()["status"] == "over");
    assert_eq!(state()["view"]["concession"], json!({"seat": 1, "cause": "time"}));
    assert_eq!(state()["clocks"], json!({"left_ms": [0, 50], "running": null, "gift_ms": 15_000}));
}

#[test]
fn a_turn_costs_its_time_and_earns_the_increment() {
    let server = TestServer::new();
    let mut pair =
        server.pair(json!({"game": "four", "clock": {"initial_ms": 600_000, "increment_ms": 600_000}}));
    pair.play("4 4");
    std::thread::sleep(std::time::Duration::from_millis(20));
    pair.play("4");
    let left = pair.ann.state["clocks"]["left_ms"][0].as_u64().unwrap();
    assert!((600_001..=1_199_980).contains(&left), "{left}");
}

#[test]
fn a_reset_stops_the_clock_of_the_game_that_is_left() {
    let server = TestServer::new();
    let ann = server.browser();
    let table = crate::support::shared_screen("four");
    let mut socket = ann.open(&ann.create(&with(table, "clock", json!({"initial_ms": 600_000}))));
    socket.act("4").ok();
    socket.act("4").ok();
    assert_eq!(socket.state["clocks"]["running"], 1);
    ann.post(&format!("/api/tables/{}/reset", socket.state["id"].as_str().unwrap()), &Value::Null).json();
    socket.reach(|state| state["clocks"]["running"].is_null());
}

#[test]
fn consent_is_for_the_takeback_that_was_asked_for() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    pair.play("1 2 3");
    pair.ann.order(json!({"type": "takeback"})).ok();
    pair.bob.order(json!({"type": "answer", "accept": true, "ply": 0})).refused("stale", "another takeback");
    pair.bob.order(json!({"type": "answer", "accept": true, "ply": 2})).ok();
    assert_eq!(pair.bob.history(), &json!(["1", "2"]));
}

#[test]
fn people_play_on_while_computers_think_at_every_other_table() {
    let server = TestServer::new();
    let host = server.browser();
    let seats = [(); 2].map(|()| json!({"kind": "computer", "opponent": "perfect"}));
    let slow = json!({"game": "four", "options": {"width": 9, "height": 7}, "seats": seats, "pace_ms": 0});
    let ids: Vec<_> = (0..40).map(|_| host.create(&slow)).collect();
    let _watchers: Vec<_> = ids.iter().map(|id| host.open(id)).collect();
    let mut pair = server.pair(json!({"game": "four"}));
    pair.play("1 2 1 2 1 2 1");
    assert_eq!(pair.bob.state["status"], "over");
    let last = host.get(&format!("/api/tables/{}", ids[39])).json();
    assert_eq!(last["view"]["history"], json!([]), "the computers were not kept busy");
}
