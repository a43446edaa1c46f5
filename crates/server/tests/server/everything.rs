//! Export everything, and its import.

use std::path::Path;

use parlour_core::{Options, Record, Rng};
use serde_json::{Value, json};

use crate::client::Browser;
use crate::support::{TestServer, against, shared_screen, with};

#[test]
fn a_player_moves_with_games_results_and_puzzles_but_with_no_game_that_others_are_playing() {
    let (old, new) = (TestServer::new(), TestServer::new());
    let pair = old.pair(json!({"game": "qwirkle"}));
    let ann = &pair.browsers[0];
    ann.open(&ann.create(&against("four", "adaptive"))).order(json!({"type": "resign"})).ok();
    ann.create(&with(
        with(against("chickapig", "easy"), "hints", false),
        "clock",
        json!({"initial_ms": 60_000}),
    ));
    ann.post("/api/puzzles/four-easy-1/solution", &Value::Null).json();
    let file = ann.get("/api/everything").json();
    assert!(file["incomplete"] == true && !file.to_string().contains("qwirkle"));

    let moved = new.browser();
    assert_eq!(moved.post("/api/everything", &file).json(), json!({"games": 2, "results": 1, "puzzles": 1}));
    assert_eq!(moved.post("/api/everything", &file).json(), json!({"games": 0, "results": 0, "puzzles": 0}));
    assert_eq!(file["left_out"], json!([{"table": pair.id}]));
    assert_eq!(
        moved.get("/api/everything").json(),
        with(with(file, "incomplete", false), "left_out", json!([]))
    );
    assert_eq!(moved.get("/api/record").json(), ann.get("/api/record").json());

    let running = moved.get("/api/tables").json()["tables"][0]["id"].clone();
    moved.open(running.as_str().unwrap()).order(json!({"type": "resign"})).ok();
    assert_eq!(
        moved.get("/api/record").json()["standings"].as_array().unwrap().len(),
        2,
        "a running game still counts"
    );
}

/// All that version 1 had, with each record as it is read today.
fn essence(file: &Value) -> Value {
    let game = |game: &Value| {
        let mut record = Record::read(game["record"].to_string().as_bytes()).unwrap();
        record.options = parlour_catalog::replay(&record).unwrap().options().clone();
        record.id.get_or_insert_with(|| Record::id_from_start(game["started_ms"].as_u64().unwrap()));
        let terms =
            ["settings", "helped", "counts", "called_off", "left_ms"].map(|name| &game["terms"][name]);
        json!([record.to_json(), terms, game["started_ms"], game["updated_ms"]])
    };
    json!([
        file["games"].as_array().unwrap().iter().map(game).collect::<Vec<_>>(),
        file["results"],
        file["puzzles"]
    ])
}

fn listed(browser: &Browser) -> Vec<Value> {
    browser.get("/api/tables?limit=20000").json()["tables"].as_array().unwrap().clone()
}

fn import(browser: &Browser, file: &Value) -> Value {
    browser.post("/api/everything", file).json()
}

/// A file of version 1, with this many games of Four-in-a-Row.
fn games_begun_from(first_ms: u64, count: u64) -> Value {
    let settings = json!({"takebacks": true, "hints": true, "clock": null, "pace_ms": 0});
    let terms =
        json!({"settings": settings, "helped": false, "counts": true, "called_off": false, "left_ms": []});
    let game = |started_ms| {
        let record = json!({"version": 1, "game": "four", "actions": ["4", "4"]});
        json!({"started_ms": started_ms, "updated_ms": started_ms, "terms": terms, "record": record})
    };
    let games: Vec<_> = (first_ms..first_ms + count).map(game).collect();
    let outcome = json!({"game": "four", "players": [{"name": ""}, {"name": "", "opponent": "easy"}], "seat": 1, "winners": [1], "helped": false});
    json!({"everything": 1, "incomplete": false, "games": games, "results": [{"finished_ms": first_ms, "outcome": outcome}], "puzzles": {}})
}

#[test]
fn imports_that_run_together_or_come_from_a_clock_that_is_ahead_add_each_game_once() {
    let server = TestServer::new();
    let (ann, file) = (server.browser(), games_begun_from(parlour_store::now() + 86_400_000, 80));
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| import(&ann, &file)))));
    assert_eq!(import(&ann, &file), json!({"games": 0, "results": 0, "puzzles": 0}));
    assert_eq!((listed(&ann).len(), &ann.get("/api/record").json()["standings"][0]["wins"]), (80, &json!(1)));
}

#[test]
fn every_game_of_many_is_listed_and_exported_and_a_damaged_one_is_named() {
    let server = TestServer::new();
    let ann = server.browser();
    assert_eq!(import(&ann, &games_begun_from(1, 5_002))["games"], 5_002);
    let usual = ann.get("/api/tables").json();
    assert_eq!((usual["tables"].as_array().unwrap().len(), &usual["more"]), (200, &json!(true)));
    let tables = listed(&ann);
    assert_eq!(tables.len(), 5_002);

    let other_program = rusqlite::Connection::open(server.database()).unwrap();
    other_program.execute("UPDATE actions SET action = '9' WHERE game = 1", []).unwrap();
    let file = ann.get("/api/everything").json();
    assert_eq!((file["games"].as_array().unwrap().len(), &file["incomplete"]), (5_001, &json!(true)));
    assert_eq!(file["left_out"][0]["table"], tables[5_001]["id"]);
    assert!(file["left_out"][0]["damage"].as_str().unwrap().contains("action 1"));
}

#[test]
fn a_copy_that_has_gone_further_replaces_its_twin_and_only_a_fork_stands_beside_it() {
    let server = TestServer::new();
    let (home, away) = (server.browser(), server.browser());
    let mut first = home.open(&home.create(&shared_screen("four")));
    first.act("4").ok();
    let early = home.get("/api/everything").json();
    import(&away, &early);
    let mut second = away.open(listed(&away)[0]["id"].as_str().unwrap());
    second.act("5").ok();

    let further = away.get("/api/everything").json();
    assert_eq!(import(&home, &further), json!({"games": 0, "results": 0, "puzzles": 0, "continued": 1}));
    first.reach(|state| state["view"]["history"] == json!(["4", "5"]));
    import(&home, &early);
    assert_eq!(listed(&home).len(), 1);

    first.act("1").ok();
    second.act("7").ok();
    let fork = away.get("/api/everything").json();
    assert_eq!([import(&home, &fork)["games"].clone(), import(&home, &fork)["games"].clone()], [1, 0]);
    assert_eq!(listed(&home).len(), 2);
}

#[test]
fn a_result_is_counted_once_whether_it_comes_with_its_game_or_without() {
    let server = TestServer::new();
    let (ann, moved) = (server.browser(), server.browser());
    let id = ann.create(&against("four", "easy"));
    import(&moved, &ann.get("/api/everything").json());
    ann.open(&id).order(json!({"type": "resign"})).ok();
    let (with_game, record) = (ann.get("/api/everything").json(), ann.get("/api/record").json());
    ann.request(&format!("DELETE /api/tables/{id}"), &[], b"").json();
    for file in [ann.get("/api/everything").json(), with_game] {
        for browser in [&ann, &moved] {
            import(browser, &file);
            assert_eq!(browser.get("/api/record").json(), record);
        }
    }
    assert_eq!(
        (listed(&ann).len(), listed(&moved).len(), &listed(&moved)[0]["status"]),
        (1, 1, &json!("over"))
    );
}

#[test]
fn a_record_is_listed_once_and_never_touches_a_game_with_others() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    pair.play("4 4");
    let ann = &pair.browsers[0];
    let plain = json!({"version": 1, "game": "chickapig", "actions": ["roll:1", "f1-h1"]});
    assert_eq!(ann.post("/api/import", &plain).id(), ann.post("/api/import", &plain).id());

    let path = format!("/api/tables/{}/record", pair.id);
    let forged = with(ann.get(&path).json(), "actions", json!(["4", "4", "1", "2"]));
    assert_ne!(ann.post("/api/import", &forged).id(), pair.id);
    assert_eq!(ann.get(&path).json()["actions"], json!(["4", "4"]));
}

#[test]
fn the_second_releases_file_opens_whole_and_adds_nothing_to_its_own_database() {
    let fixture =
        |name: &str| Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/v2").join(name);
    let mut file: Value =
        serde_json::from_slice(&std::fs::read(fixture("everything.json")).unwrap()).unwrap();
    let server = TestServer::of_copy(&fixture("house/parlour.db"));
    let (maker, newcomer) = (Browser { key: "a".repeat(32), ..server.browser() }, server.browser());
    assert_eq!(import(&maker, &file), json!({"games": 0, "results": 0, "puzzles": 0}));
    import(&newcomer, &file);
    // A finished game is reunited with its result.
    file["games"][4]["terms"]["counts"] = true.into();
    // The machine that wrote it may have been ahead of this one.
    let mut exported = newcomer.get("/api/everything").json();
    for file in [&mut file, &mut exported] {
        let games = file["games"].as_array_mut().unwrap();
        for game in &mut *games {
            if game["record"]["id"].is_null() {
                game["record"]["id"] = Record::id_from_start(game["started_ms"].as_u64().unwrap()).into();
            }
            (game["started_ms"], game["updated_ms"]) = (json!(0), json!(0));
        }
        games.sort_by_key(|game| game["record"]["id"].to_string());
    }
    assert_eq!(essence(&exported), essence(&file));
}

#[test]
fn the_notebook_travels_and_its_later_page_holds() {
    let page = |updated_ms: u64| {
        json!({"id": "a", "game": "four", "options": {}, "played_ms": 1, "updated_ms": updated_ms,
            "errors": {"lost": 1.5, "choices": 2}, "levels": {}, "themes": [], "mistakes": []})
    };
    let server = TestServer::new();
    let ann = server.browser();
    for (offered, kept) in [(5, 5), (9, 9), (7, 9)] {
        import(&ann, &json!({"everything": 2, "notebook": [page(offered)]}));
        assert_eq!(ann.get("/api/everything").json()["notebook"], json!([page(kept)]));
    }
}

fn first_sites_file() -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/site-v1/everything.json");
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn retract_lifts_the_result_of_a_game_from_a_version_1_file() {
    let server = TestServer::new();
    let (ann, mut file) = (server.browser(), serde_json::from_str::<Value>(&first_sites_file()).unwrap());
    let record = &mut file["games"][2]["record"];
    *record = json!({"version": 1, "game": "four", "players": record["players"],
        "actions": ["1", "4", "1", "4", "2", "4", "2", "4"]});
    assert_eq!(import(&ann, &file), json!({"games": 3, "results": 1, "puzzles": 1}));
    assert_eq!(ann.get("/api/record").json()["standings"][0]["losses"], 1);

    let lost = listed(&ann).into_iter().find(|table| table["game"] == "four").unwrap();
    ann.open(lost["id"].as_str().unwrap()).order(json!({"type": "takeback"})).ok();
    assert_eq!(ann.get("/api/record").json()["standings"], json!([]));
}

#[test]
fn a_version_1_file_reads_alike_however_it_was_saved_and_a_bad_one_adds_nothing() {
    let server = TestServer::new();
    let clean = first_sites_file();
    let mut reunited: Value = serde_json::from_str(&clean).unwrap();
    reunited["games"][2]["terms"]["counts"] = true.into();
    for text in [clean.clone(), format!("\u{feff}\r\n{}\r\n", clean.replace('\n', "\r\n"))] {
        let ann = server.browser();
        ann.request("POST /api/everything", &[], text.as_bytes()).json();
        assert_eq!(essence(&ann.get("/api/everything").json()), essence(&reunited));
    }
    let (ann, file) = (server.browser(), serde_json::from_str::<Value>(&clean).unwrap());
    let mut illegal = file.clone();
    illegal["games"][1]["record"]["actions"][0] = json!("nonsense");
    for (bad, cause) in [
        (json!({"version": 1}), "not made by Export everything"),
        (with(file.clone(), "everything", 3), "newer Parlour"),
        (with(file.clone(), "gmaes", json!([])), "damaged"),
        (with(file, "games", 7), "damaged"),
        (illegal, "game 2 of the file: action 1"),
    ] {
        ann.post("/api/everything", &bad).refused(400, cause);
    }
    assert_eq!(ann.get("/api/tables").json()["tables"], json!([]));
}

/// A random game in which each point is put off for long, if that makes it last for `length` actions.
fn drawn_out(seed: u64, length: usize) -> Option<Record> {
    let options = Options::default().with("stall", 1_000);
    let mut table = parlour_catalog::game("chickapig").unwrap().table(&options, seed).unwrap();
    let (mut rng, mut last_point) = (Rng::new(seed), 0);
    table.settle();
    while table.open_history().len() < length {
        let (seat, scores, ply) = (table.to_move().seat()?, table.scores(), table.open_history().len());
        let legal = table.view(Some(seat)).legal();
        table.play(seat, &legal[rng.below(legal.len())]).unwrap();
        if table.scores() != scores && ply < last_point + 2_800 {
            table.rewind(ply);
        } else if table.scores() != scores {
            last_point = ply;
        }
    }
    Some(table.record())
}

#[test]
fn a_seat_that_is_lent_to_a_computer_gives_its_hand_to_no_export() {
    let mut server = TestServer::new();
    let mut pair = server.pair(json!({"game": "qwirkle"}));
    let (ann, id) = (pair.browsers[0].clone(), pair.id.clone());
    while let Some(action) = pair.ann.legal().pop() {
        pair.ann.act(&action).ok();
    }
    let backdate = "UPDATE rooms SET state = json_set(state, '$.moved_ms', 0)";
    rusqlite::Connection::open(server.database()).unwrap().execute(backdate, []).unwrap();
    server.restart();
    let ann = server.returning(&ann);
    ann.open(&id).order(json!({"type": "hand_over", "seat": 2})).ok();
    assert!(!ann.get("/api/everything").text().contains("draw:"));
}

#[test]
fn the_server_imports_its_own_export_of_a_very_long_game() {
    let record = (0..20).find_map(|seed| drawn_out(seed, 20_057)).unwrap();
    let server = TestServer::new();
    let ann = server.browser();
    let export_of = |file: &[u8]| {
        ann.get(&format!("/api/tables/{}/record", ann.request("POST /api/import", &[], file).id())).body
    };
    let exported = export_of(record.to_json().as_bytes());
    assert_eq!(Record::read(&export_of(&exported)).unwrap().actions[..20_057], record.actions[..20_057]);
}
