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
    let run = parlour(&["solve"], "\u{feff}4453 99\r\n\r\n48\n4444444\n4455667\n4 4 5\n 445566 \n");
    assert_eq!(run.out, "4453 -2\n445566 18\n");
    for cause in ["line 3: ", "line 4: ", "line 5: the game is already over", "line 6: '4 4 5'", "4,4,5,3"] {
        run.refused(1, cause);
    }
    parlour(&["solve", "4 4"], "").refused(1, "position 1: '4 4' is not a position");
}

#[test]
fn positions_are_read_as_people_write_them() {
    let written =
        ["d1,d2,e1,c1", "https://connect4.example/?pos=4453", "[4, 4, 5, 3]", "7/7/7/7/3o3/2oxx2 x", ""];
    let out = parlour(&[&["solve"], &written[..]].concat(), "").ok();
    assert_eq!(out, "d1,d2,e1,c1 -2\nhttps://connect4.example/?pos=4453 -2\n4453 -2\n4354 -2\nstart 1\n");
    let out =
        parlour(&["solve"], "[4, 4, 5, 3] -2\n4, 4, 5, 3\n1. d d 2. e c\nd1 d2 e1 c1\nd1 d2 e1 c1 -2\n").ok();
    assert_eq!(out, "4453 -2\n".repeat(5));
    assert_eq!(parlour(&["solve", "--zero-based", "[3, 3, 4, 2]"], "").ok(), "3342 -2\n");
    parlour(&["solve", "[3, 3, 0]"], "").refused(1, "--zero-based");
    parlour(&["solve", "d1,d3"], "").refused(1, "cannot rest at d3");
    parlour(&["solve"], ".......\n").refused(1, "--board");
}

#[test]
fn a_score_beside_a_position_is_never_read_as_a_move() {
    for rows in [
        "44,1\n44534521,4\n",
        "44;1\r\n;\r\n44534521;4;\r\n",
        "\"44\",\"1\"\n\"44534521\",4\n",
        "44\t1\n44534521, 4\n",
        "44,1,win\n44534521,4,a quick one\n",
        "# scores\n44,1 # mine\n44534521 4\n",
        "Positions from my games\n\nPosition,Score\n44,1\n44534521,4\n",
        ",score,moves\n0,1,44\n1,4,44534521\n",
        "id\tgame\tvalue\n1\t44\t1\n2\t44534521\t4\n",
    ] {
        assert_eq!(parlour(&["solve"], rows).ok(), "44 1\n44534521 4\n", "{rows}");
    }
    let rows = "4,4,5,3\n\"4,4,5,3\",1\n4,4,5,3;1\n4,4,5,3 -2\n";
    assert_eq!(parlour(&["solve"], rows).ok(), "4,4,5,3 -2\n".repeat(4));
    assert_eq!(parlour(&["solve"], "[4, 4],1\n4,-1\n\"4,4\"\n").ok(), "44 1\n4 -1\n4,4 1\n");
    assert_eq!(parlour(&["solve"], "position,score\n4,1\n").ok(), "4 -1\n");
    assert_eq!(parlour(&["solve", "4,4"], "").ok(), "4,4 1\n");
}

#[test]
fn a_row_that_could_be_either_is_refused() {
    for row in ["4,1", "4;1", "d,d,1", "44,53", "1,4453", "1,44,1", "44,5,3", "12,4453,-2", "\"44,1\""] {
        let run = parlour(&["solve"], row);
        run.refused(1, "could be one list of moves, or a position with a score");
        assert_eq!(run.out, "", "{row}");
    }
    parlour(&["solve", "44,1"], "").refused(1, "could be one list of moves");
    parlour(&["solve"], "position,score\n4,4,5,1\n").refused(1, "has 4 fields, and the header 2");
    for rows in [",1", "position,score\n,1"] {
        parlour(&["solve"], rows).refused(1, "the position's field is empty");
    }
    parlour(&["solve"], "#REF!,1").refused(1, "line 1");
    parlour(&["solve"], r#"{"board": [NaN], "move score": 1}"#).refused(1, "not a JSON object");
    parlour(&["solve"], "3,3,0\n").refused(1, "--zero-based");
}

#[test]
fn rows_of_the_known_data_sets_and_numpys_arrays_are_read() {
    let score = |text: &str| parlour(&["solve", "--json"], text).json()["score"].clone();
    let uci = "o,b,b,b,b,b,x,b,b,b,b,b,o,b,b,b,b,b,x,o,x,b,b,b,x,o,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,win";
    let slots = ('a'..='g').flat_map(|column| (1..=6).map(move |row| format!("{column}{row},")));
    let same = score("7/7/7/3x3/3oo2/oxoxx2");
    assert_eq!(
        [score(uci), score(&format!("{}class\n{uci}", slots.collect::<String>()))],
        [same.clone(), same]
    );
    let board = format!("{}1, 0, 0, 0, 0, 0, 0, 2, 2, 0, 0, 2, 1, 2, 1, 1, 0, 0", "0, ".repeat(24));
    for text in [
        format!(r#"{{"board": [{board}], "score": 4, "move score": [-3, 3, 4, -3, -3, -2, 3]}}"#),
        format!("{{'board': [{board}], 'mark': 1}}"),
        format!("array([{}], dtype=int8)", board.replacen("1, ", "1,\n       ", 1)),
    ] {
        assert_eq!(score(&text), 4, "{text}");
    }
    let lists = "array([4, 4, 5, 3])\nnp.array([4, 4, 5, 3], dtype=uint8) -2\n[np.int64(4), np.int64(4)],1\n";
    assert_eq!(parlour(&["solve"], lists).ok(), "4453 -2\n4453 -2\n44 1\n");
}

#[test]
fn grids_are_parted_by_blank_lines() {
    let top = ".......\r\n".repeat(4);
    let boards =
        format!("\n{top}...O...\n..OXX..\n\n\n{top}...X...\n.......\n\n7/7/7/7/7/7\n{top}.......\n...X...");
    let run = parlour(&["solve", "--board"], &boards);
    assert_eq!(run.out, "4354 -2\nstart 1\n4 -1\n");
    run.refused(1, "line 10: the token at d2 is floating");
}

#[test]
fn a_second_field_that_could_be_a_move_gets_one_warning() {
    let run = parlour(&["solve"], "4453 -2\n4 4\n4 3\n");
    assert_eq!(run.out, "4453 -2\n4 -1\n4 -1\n");
    assert!(run.err.starts_with("warning: line 2: '4' is taken as a score") && run.err.lines().count() == 1);
}

#[test]
fn error_rows_keep_the_answers_aligned() {
    let run = parlour(&["solve", "--json", "--error-rows"], "48\n\n445566\n");
    let rows: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(rows[0]["error"].as_str().unwrap().contains("no column '8'"));
    assert_eq!((&rows[1]["number"], &rows[2]["score"]), (&2.into(), &18.into()));
    run.refused(1, "line 1: ");
}

#[test]
fn the_best_line_ends_the_game_when_the_score_says() {
    let out = parlour(&["solve", "--line", "32244163641"], "").ok();
    let line = out.trim().strip_prefix("32244163641 4 ").unwrap();
    // A score of 4 is a win with the 36th token.
    assert_eq!(11 + line.len(), 36);
    parlour(&["solve", &format!("32244163641{line}")], "").refused(1, "already over");
    assert_eq!(parlour(&["solve", "--line", "--zero-based", "--json", "334455"], "").json()["line"][0], 2);
}

#[test]
fn a_budget_gives_the_bounds_that_were_proved() {
    let starved = ["solve", "--no-book", "--threads", "1", "--nodes", "20000", "start"];
    let json = parlour(&[&starved[..], &["--json", "--all"]].concat(), "").json();
    assert!(json["score"].is_null() && json["nodes"].as_u64() < Some(25_000));
    for (bounds, score) in json["column_bounds"].as_array().unwrap().iter().zip([-2, -1, 0, 1, 0, -1, -2]) {
        assert!((bounds["lower"].as_i64().unwrap()..=bounds["upper"].as_i64().unwrap()).contains(&score));
        assert!(bounds["upper"].as_i64() < Some(21));
    }
    assert!(parlour(&starved, "").ok().contains(".."));
    assert_eq!(parlour(&["solve", "--movetime", "60000", "445566"], "").ok(), "445566 18\n");
}

#[test]
fn a_stopped_solve_goes_on_from_its_checkpoint_and_other_files_are_left_alone() {
    let home = Home::new();
    let solve = |more: &[&str]| {
        home.run(&[&["solve", "--no-book", "--threads", "1", "--json", "32244163641"], more].concat(), "")
    };
    let whole = solve(&[]).json()["nodes"].as_u64().unwrap();
    let stopped = solve(&["--checkpoint", "saved", "--nodes", &(whole * 4 / 5).to_string()]).json();
    let resumed = solve(&["--checkpoint", "saved"]).json();
    assert!(stopped["score"].is_null() && resumed["score"] == 4);
    assert!(resumed["nodes"].as_u64() < Some(whole * 2 / 3));
    solve(&["--checkpoint", "saved", "-o", "width=8", "--memory", "1"]).refused(1, "for a 7×6 board");
    solve(&["--checkpoint", "nowhere/saved"]).refused(1, "cannot write");
    fs::write(home.path().join("notes"), "my notes").unwrap();
    solve(&["--checkpoint", "notes"]).refused(1, "not a checkpoint");
    assert_eq!(fs::read_to_string(home.path().join("notes")).unwrap(), "my notes");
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
