//! Restarts, a store that fails, and sharing it with the terminal.

use parlour_core::{Options, Participant};
use parlour_sitting::{Command, Holder, Person, Sitting};
use parlour_store::{Change, Seated, Store, now};
use serde_json::json;

use crate::support::{TestServer, against, is_at_rest, with};

#[test]
fn seats_offers_and_receipts_survive_a_restart() {
    let mut server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    let command = json!({"type": "act", "id": "a", "seq": pair.ann.state["seq"], "action": "4"});
    pair.ann.order(command.clone()).ok();
    pair.ann.order(json!({"type": "takeback"})).ok();
    server.restart();
    pair.bob.closed().refused("busy", "shutting down");

    let [mut ann, mut bob] = pair.browsers.map(|browser| server.returning(&browser).open(&pair.id));
    for field in ["seq", "view", "you", "offer", "seats"] {
        assert_eq!(ann.state[field], pair.ann.state[field], "{field}");
    }
    ann.order(command).ok();
    bob.act("5").ok();
    assert_eq!(bob.history(), &json!(["4", "5"]));
}

#[test]
fn the_computer_plays_on_after_a_restart() {
    let mut server = TestServer::new();
    let ann = server.browser();
    let id = ann.create(&with(against("four", "easy"), "from", "4"));
    server.restart();
    let mut socket = server.returning(&ann).open(&id);
    socket.reach(is_at_rest);
    assert_eq!(socket.history().as_array().unwrap().len(), 2);
}

#[test]
fn an_action_that_cannot_be_stored_is_refused_and_shown_to_nobody() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    let other_program = rusqlite::Connection::open(server.database()).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    pair.ann.act("4").refused("storage", "locked");
    drop(other_program);
    pair.play("5");
    assert_eq!(pair.bob.history(), &json!(["5"]));
    assert!(pair.bob.heard.iter().all(|message| message["view"]["history"] != json!(["4"])));
}

fn terminal_game(server: &TestServer, opponent: &str) -> (Store, String) {
    let mut store = Store::open(&server.database()).unwrap();
    let table = parlour_catalog::game("four").unwrap().table(&Options::default(), 1).unwrap();
    let players = vec![Participant::person("You"), Participant::computer("It", opponent)];
    let sitting =
        Sitting::at_one_screen(table, players, &Holder::owner(), Default::default(), now()).unwrap();
    let id = store.save_sitting(&Change::New { sitting, linked: false }).unwrap().table_id;
    (store, id)
}

#[test]
fn only_the_secret_and_not_loopback_opens_the_terminals_games() {
    let mut server = TestServer::new();
    let (_, id) = terminal_game(&server, "easy");
    let (stranger, owner) = (server.browser(), server.owner());
    let theirs = stranger.create(&against("four", "easy"));
    stranger.post("/api/owner", &json!({"secret": "0".repeat(32)})).refused(403, "not the secret");
    stranger.get(&format!("/api/tables/{id}")).refused(404, "no such table");
    server.restart();

    let listed = |browser| {
        let list = server.returning(browser).get("/api/tables").json();
        list["tables"].as_array().unwrap().iter().map(|table| table["id"].clone()).collect::<Vec<_>>()
    };
    assert_eq!((listed(&owner), listed(&stranger)), (vec![json!(id)], vec![json!(theirs)]));
    for alias in ["local-2", "local-01"] {
        server.returning(&owner).get(&format!("/api/tables/{alias}")).refused(404, "no such table");
    }
}

#[test]
fn the_terminal_and_the_browser_take_turns_at_one_game_and_overwrite_nothing() {
    let server = TestServer::new();
    let (mut store, id) = terminal_game(&server, "bot:no-such-program");
    let mut browser = server.owner().open(&id);
    assert_eq!(browser.state["you"]["seats"], json!([1, 2]), "a program's seat goes to the owner");
    browser.act("4").ok();

    let number = store.games(1).unwrap()[0].id;
    let Seated { mut sitting, bookmark, .. } = store.sitting(number).unwrap();
    let _ = sitting.apply(&Person::new(Holder::owner()), Command::act("5"), now()).unwrap();
    store.save_sitting(&Change::Later { sitting, bookmark }).unwrap();
    let seq = browser.state["seq"].clone();
    browser.reach(|state| state["seq"] != seq);
    browser.order(json!({"type": "act", "seq": seq, "action": "1"})).refused("stale", "has changed");
    assert_eq!(browser.history(), &json!(["4", "5"]));
    browser.act("6").ok();
    assert_eq!(store.record(number).unwrap().actions, ["4", "5", "6"]);
}

#[test]
fn a_damaged_game_is_named_as_such_and_spoils_no_other() {
    let server = TestServer::new();
    let ann = server.browser();
    let [damaged, sound] = [(); 2].map(|()| ann.create(&against("four", "easy")));
    let other_program = rusqlite::Connection::open(server.database()).unwrap();
    other_program.execute("UPDATE rooms SET state = '{' WHERE code = ?", [&damaged]).unwrap();
    ann.get(&format!("/api/tables/{damaged}")).refused(503, "damaged");
    assert_eq!(ann.get("/api/tables").json()["tables"][0]["id"], *sound);
}

#[test]
fn a_table_answers_and_says_why_while_a_fallen_flag_cannot_be_stored() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four", "clock": {"initial_ms": 2000}}));
    pair.play("4 4");
    let other_program = rusqlite::Connection::open(server.database()).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(pair.bob.wait_for("trouble")["code"], "storage");
    pair.ann.act("5").refused("storage", "locked");
    assert_eq!(pair.browsers[0].get(&format!("/api/tables/{}", pair.id)).json()["status"], "playing");
    drop(other_program);
    pair.bob.reach(|state| state["status"] == "over");
    assert_eq!(pair.bob.state["view"]["concession"]["cause"], "time");
}
