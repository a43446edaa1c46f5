//! What a release stored still opens, and the JSON that it printed keeps its shape.
//!
//! The fixtures were written by the release that introduced their format. Never regenerate them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Home, parlour};

/// The games of `fixtures/v1`, in the order of their ids in its database.
const VERSION_1_GAMES: [&str; 4] = ["four", "chickapig", "qwirkle", "unfinished"];

fn version_1(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(file)
}

fn record(name: &str) -> Value {
    serde_json::from_slice(&fs::read(version_1(&format!("{name}.json"))).unwrap()).unwrap()
}

pub(crate) fn home_with_version_1_database() -> Home {
    let home = Home::new();
    fs::copy(version_1("parlour.db"), home.path().join("parlour.db")).unwrap();
    home
}

/// A later format may add to a record, but loses nothing.
#[track_caller]
fn assert_holds_all_of(exported: &Value, original: &Value) {
    let mut original = original.clone();
    let gained = match original["game"].as_str() {
        Some("qwirkle") => Some(("jam", "ends")),
        Some("chickapig") => Some(("stalled", "draw")),
        _ => None,
    };
    if let Some((key, value)) = gained {
        original["options"].as_object_mut().unwrap().entry(key).or_insert(value.into());
    }
    for (field, value) in original.as_object().unwrap().iter().filter(|(field, _)| *field != "version") {
        assert_eq!(&exported[field], value, "{field}");
    }
}

#[test]
fn version_1_records_open_whole() {
    for name in VERSION_1_GAMES {
        let path = version_1(&format!("{name}.json"));
        assert_holds_all_of(&parlour(&["export", path.to_str().unwrap()], "").json(), &record(name));
    }
}

#[test]
fn a_version_1_database_opens_whole() {
    let home = home_with_version_1_database();
    for (name, id) in VERSION_1_GAMES.into_iter().zip(1..) {
        assert_holds_all_of(&home.run(&["export", &id.to_string()], "").json(), &record(name));
    }
    insta::assert_snapshot!(format!("{:#}", home.run(&["games", "--json"], "").json()));
}

#[test]
fn a_version_1_game_goes_on_with_the_dice_that_it_would_have_had() {
    let home = home_with_version_1_database();
    home.run(&["resume", "4"], "h1-h14\n").ok();
    insta::assert_snapshot!(home.run(&["export", "4"], "").json()["actions"].to_string());
}

#[test]
fn a_released_checkpoint_saves_the_work_that_it_holds() {
    let home = Home::new();
    fs::copy(version_1("../v2/solver.checkpoint"), home.path().join("saved")).unwrap();
    let solve = |more: &[&str]| {
        home.run(&[&["solve", "--no-book", "--threads", "1", "--json", "32244163641"], more].concat(), "")
            .json()
    };
    let (afresh, resumed) = (solve(&[]), solve(&["--checkpoint", "saved"]));
    assert_eq!(resumed["score"], 4);
    // How much it saves depends on how like today's proof the old one is. But all of it must be taken in.
    assert!(resumed["nodes"].as_u64().unwrap() < afresh["nodes"].as_u64().unwrap());
    let [then, now] =
        [version_1("../v2/solver.checkpoint"), home.path().join("saved")].map(|path| fs::read(path).unwrap());
    let keys =
        |file: &[u8]| file[11..].chunks_exact(20).map(|entry| entry[..16].to_vec()).collect::<Vec<_>>();
    let (then, now) = (keys(&then), keys(&now));
    assert!(now.len() > then.len() && then.iter().all(|key| now.contains(key)));
}

#[test]
fn version_2_arena_folders_report_as_they_did_and_keep_their_rule_for_jams() {
    for (jam, option) in [("ends", &[][..]), ("wild", &["-o", "jam=wild"])] {
        let (home, fixture) = (Home::new(), |name: &str| version_1("../v2/arena").join(name));
        fs::create_dir(home.path().join("run")).unwrap();
        for file in fs::read_dir(fixture(jam)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), home.path().join("run").join(file.file_name())).unwrap();
        }
        let then: Value =
            serde_json::from_slice(&fs::read(fixture(&format!("{jam}.json"))).unwrap()).unwrap();
        let run = "qwirkle a=random b=easy c=random -o radius=3 --games 2 --save run --json";
        for now in [home.arena("merge run --json", &[]).json(), home.arena(run, option).json()] {
            assert_eq!(now["options"]["jam"], jam);
            for (place, player) in then["players"].as_array().unwrap().iter().enumerate() {
                for field in ["name", "wins", "draws", "losses", "score"] {
                    assert_eq!(now["players"][place][field], *player.get(field).unwrap(), "{field}");
                }
            }
        }
        for game in 1..=6 {
            let name = format!("game-{game:05}.json");
            let record = serde_json::from_slice(&fs::read(fixture(jam).join(&name)).unwrap()).unwrap();
            assert_holds_all_of(&home.run(&["export", &format!("run/{name}")], "").json(), &record);
        }
    }
}

#[test]
fn a_record_reads_alike_however_it_was_saved() {
    let clean = fs::read_to_string(version_1("qwirkle.json")).unwrap();
    let windows = format!("\u{feff}\r\n{}\r\n", clean.replace('\n', "\r\n"));
    let shouting = clean.replace("\"qwirkle", "\" QWIRKLE").replace("done", "Done ").replace("hex", "HEX");
    for bytes in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        shouting.into_bytes(),
    ] {
        let home = Home::new();
        fs::write(home.path().join("saved.json"), bytes).unwrap();
        assert_holds_all_of(&home.run(&["export", "saved.json"], "").json(), &record("qwirkle"));
    }
}

#[test]
fn the_json_of_inspect_is_pinned() {
    for (game, length) in [("four", 4), ("chickapig", 6), ("qwirkle", 30)] {
        let record = record(game);
        let actions =
            record["actions"].as_array().unwrap()[..length].iter().map(|action| action.as_str().unwrap());
        let line = actions.collect::<Vec<_>>().join(" ");
        let answers =
            [&["inspect", game][..], &["inspect", game, "--seat", "2"]].map(|args| parlour(args, &line).ok());
        insta::assert_snapshot!(format!("inspect_{game}"), answers.concat());
    }
}
