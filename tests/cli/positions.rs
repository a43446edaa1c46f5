//! Games that begin from a position, and those whose score alone is kept.

use serde_json::{Value, json};

use crate::support::{Finished, Home};

const RACK: [&str; 6] =
    ["red-circle", "red-square", "red-diamond", "blue-star", "green-star", "yellow-square"];

fn run(home: &Home, args: &[&str], position: &Value, input: &str) -> Finished {
    std::fs::write(home.path().join("position.json"), position.to_string()).unwrap();
    home.run(&[args, &["--position", "position.json"]].concat(), input)
}

fn inspect(game: &str, position: &Value, actions: &str) -> Finished {
    run(&Home::new(), &["inspect", game, "--seat", "1"], position, &format!("{actions}\n"))
}

fn classic(board: &[&str]) -> Value {
    json!({"rules": "classic", "board": board, "hand": RACK})
}

/// The usual Chickapig board, with these ranks in place of its own.
fn field(ranks: &[(usize, &str)]) -> Value {
    let mut board = Home::new().run(&["inspect", "chickapig"], "\n").json()["board"].clone();
    for (rank, row) in ranks {
        board[14 - rank] = json!(row);
    }
    board
}

#[test]
fn a_table_and_a_rack_are_enough_and_may_have_the_boxed_names() {
    let position = classic(&["red-star@0,0", "Red Clover@1,0", "orange-star@0,1"]);
    let view = inspect("qwirkle", &position, "").json();
    assert_eq!(
        [&view["to_move"], &view["scores"], &view["bag_size"]],
        [&json!(1), &json!([0, 0]), &json!(93)]
    );
    assert_eq!([&view["board"][1]["tile"], &view["board"][2]["tile"]], ["red-spiral", "cyan-star"]);
    let after = inspect("qwirkle", &position, "red-circle@2,0 red-square@3,0 done").json();
    assert_eq!(after["scores"], json!([4, 0]));
}

#[test]
fn a_position_that_no_game_could_reach_is_refused_with_its_cause() {
    let with = |mut position: Value, key: &str, value: Value| {
        position[key] = value;
        position
    };
    let one = || classic(&["red-star@0,0"]);
    let pigs = |ranks| json!({"board": field(ranks), "to_move": 1, "moves_left": 2});
    let refusals = [
        ("qwirkle", with(one(), "hand", json!(vec!["red-star"; 3])), "4 copies of the red star"),
        (
            "qwirkle",
            classic(&["red-star@0,0", "blue-circle@1,0"]),
            "the red star and the blue circle do not match",
        ),
        ("qwirkle", classic(&["red-star@0,0", "red-star@0,1"]), "has the red star twice"),
        ("qwirkle", classic(&["red-star@0,0", "blue-star@0,0"]), "two tiles on 0,0"),
        ("qwirkle", classic(&["red-star@0,0", "blue-star@2,0"]), "on 2,0 is not joined"),
        ("qwirkle", classic(&["red-star@120,0"]), "too far"),
        ("qwirkle", with(one(), "hand", json!(["red-circle"])), "holds 1 tile, but would have drawn"),
        ("qwirkle", with(one(), "socres", json!([1, 2])), "did you mean 'scores'?"),
        ("qwirkle", with(one(), "to_move", json!(3)), "no seat 3"),
        ("qwirkle", json!({"board": ["red-star@0,0", "blue-circle@1,0"], "hand": RACK}), "no WILD accounts"),
        ("qwirkle", json!({"board": ["red-star@7,0"], "hand": RACK}), "off the board"),
        ("chickapig", pigs(&[(7, "O.............")]), "seat 1 has 7 chickapigs"),
        ("chickapig", pigs(&[(2, "..............")]), "seat 1 has 2 haybales"),
        ("chickapig", pigs(&[(2, ".............."), (1, ".O.O.O@@O.O.O.")]), "shut off from its goal"),
        ("chickapig", with(pigs(&[]), "moves_left", json!(7)), "at most 6 moves"),
        ("chickapig", with(pigs(&[]), "scores", json!([1, 0])), "the scores must be 0 and 0"),
        ("four", json!({"width": 4, "height": 4, "board": ["....", "....", "....", "XX.."]}), "wrong counts"),
    ];
    for (game, position, cause) in refusals {
        inspect(game, &position, "").refused(1, cause);
    }
}

#[test]
fn a_game_from_a_position_is_stored_resumed_and_exported_and_counts_in_no_record() {
    let home = Home::new();
    let board =
        field(&[(1, ".............."), (7, "O......@......"), (2, ".....@........"), (8, "......O.......")]);
    let position = json!({"board": board, "to_move": 1, "moves_left": 3});
    assert!(
        run(&home, &["play", "chickapig", "human:Ann", "easy"], &position, "g8-g14\n")
            .ok()
            .contains("Ann (O) 5")
    );
    assert!(home.run(&["resume"], "a7-g7 g7-g14\n").ok().contains("Ann wins"));
    let record = home.run(&["export"], "").json();
    assert_eq!(
        [&record["position"]["board"], &record["actions"]],
        [&board, &json!(["g8-g14", "a7-g7", "g7-g14"])]
    );
    std::fs::write(home.path().join("game.json"), record.to_string()).unwrap();
    assert!(
        Home::new()
            .run(&["replay", home.path().join("game.json").to_str().unwrap()], "")
            .ok()
            .contains("Ann wins")
    );
    assert_eq!(home.run(&["record", "--json"], "").json()["standings"], json!([]));
}

#[test]
fn the_hands_that_a_position_deals_are_secrets() {
    let home = Home::new();
    run(
        &home,
        &["play", "qwirkle", "human", "easy", "easy"],
        &classic(&["red-star@0,0"]),
        "red-circle@1,0\n",
    )
    .ok();
    assert!(home.run(&["export"], "").err.contains("its record shows every hand"));
    assert!(home.run(&["resume"], "done\n").ok().contains("Easy 3"));
}

#[test]
fn a_real_table_knows_only_the_tiles_that_were_entered() {
    let home = Home::new();
    let rack = RACK.map(|tile| format!("draw:{tile}")).join(" ");
    let turns = "blue-star@0,0 red-star@1,0 done\nred-circle@1,1 done\ndraw:blue-star\nswap:2\n";
    let score = ["score", "qwirkle", "-o", "rules=classic", "Ann", "Ben", "Cy", "--rack", "ben"];
    let played = home.run(&score, format!("{rack}\n{turns}blue-star@0,1\n")).ok();
    assert!(played.contains("Ann (1) 2, Ben (2) 2, Cy (3) 0"), "{played}");
    assert!(played.contains("Every blue star is already on the table or in another rack."), "{played}");
    let actions = home.run(&["export"], "").json()["actions"].clone();
    assert_eq!([&actions[0], &actions[6], &actions[26]], ["draw:?", "draw:red-circle", "swap:?+?"]);
    assert!(
        home.run(&["resume"], "undo\n")
            .ok()
            .ends_with("Cy to move:\nThe game is saved. `parlour resume 1` carries on.\n")
    );
}

#[test]
fn a_position_is_analysed_from_the_rack_alone() {
    let position = classic(&["red-star@0,0", "red-spiral@1,0", "red-triangle@2,0"]);
    let qwirkle = "red-diamond@3,0 red-square@4,0 red-circle@5,0 done";
    let best = |seed| {
        run(&Home::new(), &["analyse", "qwirkle", "--json", "--seed", seed, "--turn", qwirkle], &position, "")
            .json()
    };
    let analysis = best("1");
    assert!(
        analysis["candidates"]
            .as_array()
            .unwrap()
            .iter()
            .any(|turn| turn["yours"] == true && turn["points"] == 12),
        "{analysis}"
    );
    assert_eq!(analysis, best("2"), "the hands that are dealt must not matter");
}

#[test]
fn a_kaggle_episode_is_reviewed() {
    let mut board = [0; 20];
    let step = |board: &[u8], status: &str| json!([{"status": "DONE", "observation": {"board": board}}, {"status": status, "observation": {}}]);
    let mut steps = vec![step(&board, "INACTIVE")];
    for (slot, mark) in [(17, 1), (15, 2), (12, 1)] {
        board[slot] = mark;
        steps.push(step(&board, "ACTIVE"));
    }
    steps.push(step(&board, "TIMEOUT"));
    let configuration = json!({"columns": 5, "rows": 4, "inarow": 4});
    let mut episode = json!({"name": "connectx", "configuration": configuration, "steps": steps, "info": {"TeamNames": ["A", "B"]}});
    let home = Home::new();
    let review = |episode: &Value| {
        std::fs::write(home.path().join("episode.json"), episode.to_string()).unwrap();
        home.run(&["review", "episode.json", "--json"], "")
    };
    let reviewed = review(&episode).json();
    assert_eq!(
        [&reviewed["turns"][1]["actions"], &reviewed["seats"][1]["name"]],
        [&json!(["1"]), &json!("B")]
    );
    assert_eq!(
        home.run(&["export", "episode.json"], "").json()["concession"],
        json!({"seat": 2, "cause": "time"})
    );
    episode["steps"][2][0]["observation"]["board"][0] = json!(2);
    review(&episode).refused(1, "the board of step 2 does not follow");
    episode["name"] = json!("halite");
    review(&episode).refused(1, "episode of halite");
}
