//! `solve`, `bench` and `book`.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::Value;

use crate::support::{Home, PARLOUR, parlour};

/// Drawn by the last token, which goes in column 7.
const ONE_CELL_LEFT: &str = "45571463761761476724247631645512221253533";

#[test]
fn positions_in_any_notation_are_scored_in_order() {
    let out = parlour(&["solve", "start", "4453", "4,4,5,3", "DDEC", "445566"], "").ok();
    assert_eq!(out, "start 1\n4453 -2\n4,4,5,3 -2\nDDEC -2\n445566 18\n");
}

#[test]
fn all_scores_each_column_and_weak_only_the_result() {
    assert_eq!(parlour(&["solve", "--all", "start"], "").ok(), "start -2 -1 0 1 0 -1 -2\n");
    assert_eq!(parlour(&["solve", "--all", "--weak", "start"], "").ok(), "start -1 -1 0 1 0 -1 -1\n");
    assert_eq!(parlour(&["solve", "--weak", "4453", "445566"], "").ok(), "4453 -1\n445566 1\n");
    let last_token_wins = "21113141657234567765432765432234567765432";
    let out = parlour(&["solve", "--all", last_token_wins], "").ok();
    assert_eq!(out, format!("{last_token_wins} 1 full full full full full full\n"));
}

#[test]
fn json_has_the_best_score_and_null_for_a_full_column() {
    let json = parlour(&["solve", "--all", "--json", ONE_CELL_LEFT], "").json();
    assert_eq!((&json["position"], &json["score"]), (&ONE_CELL_LEFT.into(), &0.into()));
    assert_eq!(json["columns"].as_array().unwrap().iter().filter(|score| score.is_null()).count(), 6);
}

#[test]
fn bad_lines_are_reported_by_number_and_later_ones_still_solved() {
    let run = parlour(&["solve"], "\u{feff}4453 99\r\n\r\n48\n4444444\n4455667\n4 4 5\n,\n 445566 \n");
    assert_eq!(run.out, "4453 -2\n445566 18\n");
    for cause in
        ["line 3: ", "line 4: ", "line 5: the game is already over", "line 6: '4 4 5'", "4,4,5,3", "line 7: "]
    {
        run.refused(1, cause);
    }
    parlour(&["solve", "4 4"], "").refused(1, "position 1: '4 4' is not a position");
}

#[test]
fn each_answer_is_flushed_before_the_next_line_is_read() {
    let home = Home::new();
    let mut child = home.command(&["solve"]).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "445566").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(answer, "445566 18");
    assert!(child.wait().unwrap().success());
}

#[test]
fn other_boards_are_solved_or_clearly_refused() {
    assert_eq!(parlour(&["solve", "-o", "width=6", "-o", "height=4", "start"], "").ok(), "start -1\n");
    assert_eq!(
        parlour(&["solve", "-o", "width=12", "-o", "height=4", "10,10,11,11"], "").ok(),
        "10,10,11,11 21\n"
    );
    parlour(&["solve", "-o", "width=12", "-o", "height=12", "start"], "").refused(2, "at most 128");
    parlour(&["solve", "--memory", "0", "start"], "").refused(2, "--memory");
}

#[test]
fn bench_compares_with_a_peer_and_checks_every_score() {
    let home = Home::new();
    fs::write(home.path().join("right"), "445566 18\r\n\r\n32244163641 4\r\n").unwrap();
    fs::write(home.path().join("wrong"), "445566 17\n").unwrap();
    fs::write(home.path().join("torn"), "445566 18\n4453\n").unwrap();
    let peer = format!("twin={} solve --kernel portable", shlex::try_quote(PARLOUR).unwrap());
    let out = home.run(&["bench", "right", "--json", "--peer", &peer], "").ok();
    let rows: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(rows[0]["nodes"].as_u64() > Some(0));
    assert_eq!((&rows[1]["solver"], &rows[1]["solved"]), (&"twin".into(), &2.into()));
    assert!(rows[1]["ratio"].as_f64() > Some(0.0));
    home.run(&["bench", "wrong"], "").refused(1, "wrong scores: 1");
    home.run(&["bench", "torn"], "").refused(1, "line 2");
    home.run(&["bench", "right", "--peer", "no-such-solver"], "").refused(1, "cannot start no-such-solver");
    assert!(home.run(&["bench", "--first", "2"], "").ok().contains("built-in"));
}

#[test]
fn book_resumes_a_book_and_leaves_other_files_alone() {
    let home = Home::new();
    let (book, notes) = (home.path().join("book"), home.path().join("notes"));
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/solver/data/book.bin"), &book).unwrap();
    let before = fs::read(&book).unwrap();
    assert!(home.run(&["book", "book", "--ply", "3", "--memory", "8"], "").ok().contains("up to 3 tokens"));
    assert!(fs::read(&book).unwrap() == before);
    fs::write(&notes, "my notes").unwrap();
    home.run(&["book", "notes"], "").refused(1, "not a Parlour opening book");
    assert_eq!(fs::read_to_string(&notes).unwrap(), "my notes");
    home.run(&["book", "nowhere/book"], "").refused(1, "cannot write");
}
