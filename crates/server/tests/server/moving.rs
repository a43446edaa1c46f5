//! Export everything, and its import.

use std::path::Path;

use parlour_core::{Options, Record, Rng};
use serde_json::{Value, json};

use crate::support::{House, against, with};

#[test]
fn a_player_moves_with_games_results_and_puzzles_but_with_no_game_that_others_are_playing() {
    let (old, new) = (House::new(), House::new());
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
    assert_eq!(moved.get("/api/everything").json(), with(file, "incomplete", false));
    assert_eq!(moved.get("/api/record").json(), ann.get("/api/record").json());

    let running = moved.get("/api/tables").json()["tables"][0]["id"].clone();
    moved.open(running.as_str().unwrap()).order(json!({"type": "resign"})).ok();
    assert_eq!(
        moved.get("/api/record").json()["standings"].as_array().unwrap().len(),
        2,
        "a running game still counts"
    );
}

#[test]
fn a_version_1_file_reads_alike_however_it_was_saved_and_a_bad_one_adds_nothing() {
    let house = House::new();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/site-v1/everything.json");
    let clean = std::fs::read_to_string(path).unwrap();
    for text in [clean.clone(), format!("\u{feff}\r\n{}\r\n", clean.replace('\n', "\r\n"))] {
        let ann = house.browser();
        ann.request("POST /api/everything", &[], text.as_bytes()).json();
        let [now, then] =
            [ann.get("/api/everything").json(), serde_json::from_str(&clean).unwrap()].map(|mut file| {
                for game in file["games"].as_array_mut().unwrap() {
                    let mut record = Record::read(game["record"].to_string().as_bytes()).unwrap();
                    record.options = parlour_catalog::replay(&record).unwrap().options().clone();
                    record.id = None;
                    game["record"] = record.to_json().into();
                }
                file
            });
        assert_eq!(now, then);
    }
    let (ann, file) = (house.browser(), serde_json::from_str::<Value>(&clean).unwrap());
    let mut illegal = file.clone();
    illegal["games"][1]["record"]["actions"][0] = json!("nonsense");
    for (bad, cause) in [
        (json!({"version": 1}), "not made by Export everything"),
        (with(file.clone(), "everything", 2), "newer Parlour"),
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
fn the_server_imports_its_own_export_of_a_very_long_game() {
    let record = (0..20).find_map(|seed| drawn_out(seed, 20_057)).unwrap();
    let house = House::new();
    let ann = house.browser();
    let export_of = |file: &[u8]| {
        ann.get(&format!("/api/tables/{}/record", ann.request("POST /api/import", &[], file).id())).body
    };
    let exported = export_of(record.to_json().as_bytes());
    assert_eq!(Record::read(&export_of(&exported)).unwrap().actions[..20_057], record.actions[..20_057]);
}
