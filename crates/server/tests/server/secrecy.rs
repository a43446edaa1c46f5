//! Nothing that is sent while a game runs depends on another hand or on the seed.

use parlour_core::{Options, Record, Rng, Seat};
use parlour_store::Store;
use serde_json::{Value, json};

use crate::client::{Browser, Socket};
use crate::support::{TestServer, with};

/// Two games that differ in seat 2's tiles and in the seed, and in nothing else.
const DEALS: [&str; 2] = [
    "blue-star blue-circle blue-square blue-diamond green-star green-circle",
    "magenta-star magenta-circle magenta-square magenta-diamond yellow-star yellow-circle",
];

#[test]
fn a_spectator_hears_the_same_whatever_the_hands_and_the_seed() {
    let server = TestServer::new();
    let hear = |deal: &str, seed: u64| {
        let first = "red-star red-circle red-square red-diamond cyan-star cyan-circle";
        let draws: Vec<_> = format!("{first} {deal}").split(' ').map(|tile| format!("draw:{tile}")).collect();
        let table = with(crate::support::shared_screen("qwirkle"), "options", json!({"powerups": 0}));
        let (host, stranger) = (server.browser(), server.browser());
        let id = host.create(&with(with(table, "from", draws.join(" ")), "seed", seed));
        let (mut screen, mut watcher) = (host.open(&id), stranger.open(&id));
        let swap = format!("swap:{}", deal.split(' ').next().unwrap());
        for action in ["red-star@0,0", "done", &swap] {
            screen.act(action).ok();
        }
        watcher.catch_up_with(&screen);
        let _ = watcher.order(json!({"type": "act", "id": "a", "action": "blue-star@1,0"}));
        let mut all = routes(&stranger, &id, &watcher);
        all.extend(watcher.heard);
        json!(all).to_string().replace(&id, "ID")
    };
    assert_eq!(hear(DEALS[0], 1), hear(DEALS[1], 2));
}

/// The answer of every route that tells something about the table.
fn routes(browser: &Browser, id: &str, socket: &Socket) -> Vec<Value> {
    let plies = socket.history().as_array().unwrap().len();
    let positions =
        (0..=plies + 1).flat_map(|ply| [format!("/positions/{ply}"), format!("/positions/{ply}?seat=1")]);
    let paths =
        positions.chain([String::new(), "/record".to_owned()]).map(|path| format!("/api/tables/{id}{path}"));
    paths
        .chain(["/api/tables".to_owned()])
        .map(|path| serde_json::from_slice(&browser.get(&path).body).unwrap())
        .collect()
}

#[test]
fn all_that_a_seat_hears_in_a_random_game_is_its_own_view() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "qwirkle", "options": {"radius": 4, "powerups": 4}}));
    let (owner, mut rng) = (server.owner(), Rng::new(1));
    let mut watcher = owner.open(&pair.id);
    for step in 0..24 {
        // Mostly swaps are legal, and nothing but swaps would soon end the game.
        let mut legal = pair.mover().legal();
        if step % 4 != 0 && legal.iter().any(|action| !action.starts_with("swap")) {
            legal.retain(|action| !action.starts_with("swap"));
        }
        pair.play(&legal[rng.below(legal.len())]);
    }
    watcher.catch_up_with(&pair.ann);
    assert_eq!(watcher.state["status"], "playing");

    let mut store = Store::open(&server.database()).unwrap();
    let id = store.games(1).unwrap()[0].id;
    let record = store.record(id).unwrap();
    let listeners = [
        (Some(Seat::FIRST), &pair.browsers[0], &pair.ann),
        (Some(Seat::SECOND), &pair.browsers[1], &pair.bob),
        (None, &owner, &watcher),
    ];
    for (seat, browser, socket) in listeners {
        let answers = routes(browser, &pair.id, socket);
        let mut views = 0;
        for message in socket.heard.iter().chain(&answers) {
            assert!(
                !message.to_string().contains(&record.seed.unwrap().to_string()),
                "the seed is in {message}"
            );
            views += usize::from(check_and_strip_view(message.clone(), seat, &record));
        }
        assert!(views > 50);
    }
}

/// Checks that the view is the seat's, and that no hidden tile is named beside it. Says whether there was one.
fn check_and_strip_view(mut message: Value, seat: Option<Seat>, record: &Record) -> bool {
    let view = message.as_object_mut().unwrap().remove("view");
    let rest = message.to_string().replace("draw:?", "").replace("swap:?", "");
    assert!(!rest.contains("draw:") && !rest.contains("swap:") && !rest.contains("hand"), "{rest}");
    let Some(view) = view else { return false };
    let mut table = parlour_catalog::replay(record).unwrap();
    table.rewind(view["history"].as_array().unwrap().len());
    let has_sat_down = message["status"] != "waiting" || message["you"]["seats"] != json!([]);
    let mut expected = json!(table.view(seat.filter(|_| has_sat_down)).to_json());
    if message["type"] != "state" {
        expected["legal"] = json!([]);
    }
    assert_eq!(view, expected);
    true
}

#[test]
fn a_running_game_is_exported_without_its_seed_or_not_at_all() {
    let server = TestServer::new();
    let dice = server.pair(json!({"game": "chickapig"}));
    assert_eq!(dice.browsers[0].get(&format!("/api/tables/{}/record", dice.id)).json().get("seed"), None);

    let mut tiles = server.pair(json!({"game": "qwirkle"}));
    let (ann, path) = (&tiles.browsers[0], format!("/api/tables/{}", tiles.id));
    ann.get(&format!("{path}/record")).refused(403, "hidden tiles");
    ann.get(&format!("{path}/positions/18?then=red-star@0,0")).refused(403, "hidden tiles");
    let alone = ann.create(&crate::support::against("qwirkle", "easy"));
    ann.get(&format!("/api/tables/{alone}/review")).refused(403, "hidden tiles");
    ann.post(&format!("/api/tables/{alone}/retry"), &json!({"ply": 18})).refused(403, "hidden tiles");

    tiles.ann.order(json!({"type": "resign"})).ok();
    assert!(ann.get(&format!("{path}/record")).json()["seed"].is_u64());
    assert!(ann.get(&format!("{path}/positions/18")).json()["view"]["hands"].is_array());
    assert_eq!(ann.get(&format!("{path}/positions/18?seat=2")).json()["view"]["seat"], 2);
}

#[test]
fn a_host_cannot_stack_the_deck_against_a_guest() {
    let server = TestServer::new();
    let seats = json!([{"kind": "here"}, {"kind": "invited"}]);
    let table = json!({"game": "qwirkle", "options": Options::default().with("powerups", 0), "seats": seats});
    server.browser().post("/api/tables", &with(table.clone(), "seed", 1)).refused(400, "known seed");
    server.browser().post("/api/tables", &with(table, "from", "draw:red-star")).refused(400, "known tiles");
}

#[test]
fn only_hashes_of_secrets_are_stored() {
    let mut server = TestServer::new();
    let (owner, secret) = (server.owner(), server.owner_secret().to_owned());
    let id = owner.create(&crate::support::against("four", "easy"));
    server.restart();
    let files = std::fs::read_dir(server.folder.path()).unwrap().map(|file| file.unwrap().path());
    let bytes: Vec<_> = files.filter_map(|path| std::fs::read(path).ok()).flatten().collect();
    let stored = String::from_utf8_lossy(&bytes);
    assert!(stored.contains(&id) && !stored.contains(&owner.key) && !stored.contains(&secret));
}

#[test]
fn a_shared_screen_that_asks_for_the_curtain_has_no_hand_until_it_is_lifted() {
    let server = TestServer::new();
    let ann = server.browser();
    let id = ann.create(&crate::support::shared_screen("qwirkle"));
    let mut socket = ann.dial(&id);
    socket.send(&json!({"type": "hello", "key": ann.key, "curtain": true}));
    socket.wait_for("presence");
    for _ in 0..2 {
        let mover = socket.state["view"]["to_move"].clone();
        assert_eq!((&socket.state["view"]["seat"], &socket.state["you"]["curtain"]), (&json!(null), &mover));
        socket.order(json!({"type": "lift", "seat": mover})).ok();
        while socket.state["view"]["to_move"] == mover {
            assert_eq!(socket.state["view"]["seat"], mover);
            let legal = socket.legal();
            socket.act(legal.iter().find(|action| *action == "done").unwrap_or(&legal[0])).ok();
        }
        let looking_back =
            format!("/api/tables/{id}/positions/{}", socket.history().as_array().unwrap().len() - 1);
        assert_eq!(ann.get(&looking_back).json()["view"]["seat"], json!(null));
    }
}
