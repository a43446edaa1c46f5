//! `review`, `hint`, `puzzle` and `record`.

use serde_json::{Value, json};

use crate::support::{Home, parlour};

const SMALL: [&str; 4] = ["-o", "width=5", "-o", "height=4"];

fn on_a_small_board(args: &[&str]) -> crate::support::Finished {
    parlour(&[args, &SMALL].concat(), "")
}

#[test]
fn pasted_moves_are_reviewed_exactly() {
    let review = on_a_small_board(&["review", "four", "3322445", "--json"]).json();
    assert_eq!(review["exact"], true);
    let turning_point = &review["turns"][review["turning_point"].as_u64().unwrap() as usize];
    assert_eq!((&turning_point["number"], &turning_point["mark"]), (&json!(4), &json!("blunder")));

    let text = on_a_small_board(&["review", "Four", "1. C c", "2. b b 3. d d 4. e"]).ok();
    assert!(text.contains("Seat 1 won. The turning point was turn 4"), "{text}");
    assert!(text.contains("This turned a draw into a loss."), "{text}");
}

#[test]
fn a_record_file_is_reviewed_with_luck_apart() {
    let home = Home::new();
    let record = json!({"version": 1, "game": "chickapig", "actions": ["roll:2", "f2-f3", "f3-f2"]});
    std::fs::write(home.path().join("game.json"), record.to_string()).unwrap();
    let review = home.run(&["review", "game.json", "--json"], "").json();
    assert!(review["basis"].as_str().unwrap().contains("estimate"));
    assert!(review["turns"][0]["luck"].is_f64() && review["turns"][0]["better"].is_object(), "{review}");
}

/// `hard` scores 47% from a wasted opening, and 54% and 57% after making the most of a 4 and a 6.
#[test]
fn a_wasted_opening_roll_is_a_fault() {
    for roll in [4, 6] {
        let turn = format!("roll:{roll}{}", " f2-f3 f3-f2".repeat(roll / 2));
        let review = parlour(&["review", "chickapig", &turn, "--json"], "").json();
        assert!(review["turns"][0]["loss"].as_f64().unwrap() >= 5.0, "{review}");
        assert_eq!(review["lessons"][0]["title"], "Score when you can");
    }
}

#[test]
fn what_cannot_be_studied_is_refused_with_its_cause() {
    parlour(&["review"], "").refused(1, "no game has been played yet");
    parlour(&["review", "four"], "").refused(1, "give its moves");
    parlour(&["review", "four", "4444444"], "").refused(1, "action 7");
    parlour(&["review", "fuor", "44"], "").refused(2, "did you mean 'four'");
    parlour(&["review", "7", "44"], "").refused(2, "a game's name");
    parlour(&["hint", "four", "1212121"], "").refused(1, "the game is over");
    parlour(&["hint", "chickapig", "roll:1", "f2-f3"], "").refused(1, "chance acts next");
    parlour(&["puzzle", "four-easy-0"], "").refused(2, "they run from 1 to");
    parlour(&["puzzle", "four", "--grade", "tough"], "").refused(2, "easy, medium, hard");
    parlour(&["puzzle", "--daily=2027-02-30"], "").refused(2, "2027-02-30");
    parlour(&["puzzle", "four-easy-1", "--try", "9"], "").refused(1, "column");
}

#[test]
fn a_hint_gives_the_move_and_its_reason() {
    let hint = on_a_small_board(&["hint", "four", "12121"]).ok();
    assert!(hint.starts_with("1\nBlocks the stack at column 1."), "{hint}");
}

/// The solver's own moves in a Four-in-a-Row puzzle.
fn own_moves(id: &str) -> Vec<String> {
    let answer = parlour(&["puzzle", id, "--solution", "--json"], "").json();
    let actions = answer["solution"]["actions"].as_array().unwrap();
    actions.iter().step_by(2).map(|action| action.as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_puzzle_is_solved_by_lines_and_remembered() {
    let (home, moves) = (Home::new(), own_moves("four-easy-1"));
    let start = home.run(&["puzzle", "four", "--json"], "").json();
    let legal = start["view"]["legal"].as_array().unwrap().iter().filter_map(Value::as_str);
    let wrong = legal.into_iter().find(|&column| column != moves[0]).unwrap();
    let talk =
        home.run(&["puzzle", "four"], format!("99\r\n{wrong}\r\n\r\n {} \r\n", moves.join("\r\n"))).ok();
    for expected in ["Not allowed", "Not that one", "Right.", "Solved!"] {
        assert!(talk.contains(expected), "expected {expected:?} in {talk}");
    }
    assert_eq!(home.run(&["puzzle", "four", "--json"], "").json()["id"], "four-easy-2");
    assert!(home.run(&["record"], "").ok().contains("four       easy 1 of"));
}

#[test]
fn the_daily_puzzle_follows_from_the_date() {
    let id = |day| parlour(&["puzzle", day, "--json"], "").json()["id"].clone();
    assert_eq!(id("--daily=2027-01-31"), id("--daily=2027-01-31"));
    assert_ne!(id("--daily=2027-01-31"), id("--daily=2027-02-01"));
}
