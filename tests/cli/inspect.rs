//! `inspect`, `perft` and what every command shares.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{Home, parlour};

#[test]
fn a_bad_line_is_answered_and_later_ones_still_are() {
    let run = parlour(&["inspect", "four"], "\n1111111\n4455667\n");
    let answers: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(run.code, Some(1));
    assert_eq!(answers[0]["to_move"], 1);
    assert_eq!(answers[1], json!({"error": "action 7, 1: column 1 is full"}));
    assert_eq!([&answers[2]["to_move"], &answers[2]["winners"]], [&json!(null), &json!([1])]);
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let home = Home::new();
    let mut child = home.command(&["inspect", "four"]).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, to_move) in [("\n", 1), ("4\r\n", 2)] {
        input.write_all(line.as_bytes()).unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap()["to_move"],
            to_move
        );
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_line_from_a_windows_shell_reads_as_a_clean_one() {
    let utf16: Vec<u8> = "\u{feff} D, d ,E,3;\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(parlour(&["inspect", "Four"], utf16).json(), parlour(&["inspect", "four"], "4453").json());
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let home = Home::new();
    let mut child = home.command(&["inspect", "four"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"4\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn perft_counts_from_a_position_with_options() {
    assert_eq!(parlour(&["perft", "four", "7"], "").ok(), "823536\n");
    assert_eq!(parlour(&["perft", "four", "1", "1", "1", "1", "-o", "height=3"], "").ok(), "6\n");
    parlour(&["perft", "four", "1", "9"], "").refused(1, "action 1, 9: there is no column");
}

#[test]
fn mistyped_names_get_a_suggestion() {
    parlour(&["perft", "fuor", "1"], "").refused(2, "did you mean 'four'?");
    parlour(&["perft", "four", "1", "-o", "hieght=5"], "").refused(2, "did you mean 'height'?");
    parlour(&["inspect", "four", "--seat", "3"], "").refused(2, "there is no seat 3");
}
