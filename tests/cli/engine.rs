//! UGI, both ways.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::programs::{AMPLE, python};
use crate::support::{Home, PARLOUR, parlour};

fn converse(script: impl AsRef<[u8]>) -> Vec<String> {
    parlour(&["engine", "four"], script).ok().lines().map(String::from).collect()
}

#[test]
fn the_greeting_is_pinned() {
    let lines = converse("ugi\nisready\nquit\nisready\n");
    assert!(lines[0].starts_with("id name Parlour "));
    insta::assert_snapshot!(lines[1..].join("\n"));
}

#[test]
fn queries_are_answered_for_every_kind_of_position() {
    for (moves, answers) in [
        ("", ["true", "false", "none"]),
        ("moves 4", ["false", "false", "none"]),
        ("moves a b a b a b a", ["false", "true", "p1win"]),
        ("moves 211131416572345677654327654322345677654321", ["true", "true", "p2win"]),
    ] {
        let lines =
            converse(format!("position startpos {moves}\nquery p1turn\nquery gameover\nquery result\n"));
        assert_eq!(lines, answers.map(|answer| format!("response {answer}")));
    }
    let small =
        "setoption name Width value 3\nsetoption name Height value 3\nsetoption name Connect value 3\n";
    assert_eq!(
        converse(format!("{small}position fen 2132 moves 2 3 1 1 3\nquery result")),
        ["response draw"]
    );
}

#[test]
fn a_board_fen_is_read_and_no_query_goes_unanswered() {
    let queries = "query p1turn\nquery gameover\nquery result\n";
    for (position, answers) in [
        ("fen 7/7/7/7/7/3r3 y 1", ["false", "false", "none"]),
        ("fen 7/7/7/7/7/3r3 y 1 moves a d a d a d", ["false", "true", "p1win"]),
        ("fen 7/7/7/7/3r3/7 y 1", ["true", "true", "none"]),
    ] {
        let mut lines = converse(format!("position {position}\n{queries}"));
        lines.retain(|line| !line.starts_with("info string error"));
        assert_eq!(lines, answers.map(|answer| format!("response {answer}")));
    }
    assert_eq!(converse("query weather\n")[0], "response none");
}

#[test]
fn the_engine_answers_as_it_was_spoken_to_unless_told_otherwise() {
    for (script, best) in [
        ("position startpos moves b g b g b", "b"),
        ("position startpos moves 2 g 2 g 2", "b"),
        ("position fen 7/7/7/1r5/1r4y/1r4y y 5", "2"),
        ("position startpos moves a\nuginewgame\nposition fen 7/7/7/1r5/1r4y/1r4y y 5", "b"),
        ("position startpos moves a\nposition startpos moves 2 7 2 7 2", "2"),
        ("setoption name Notation value digits\nposition startpos moves b g b g b", "2"),
    ] {
        assert_eq!(converse(format!("{script}\ngo depth 2\n")).pop().unwrap(), format!("bestmove {best}"));
    }
}

#[test]
fn every_kind_of_search_finds_the_only_defence_in_either_notation() {
    for limit in ["depth 0", "depth 6", "nodes 1000", "movetime 20", "p1time 99 p2time 99 p1inc 0 p2inc 0"] {
        let search = format!("position startpos moves 2 7 2 7 2\ngo {limit}\n");
        let lines = converse(format!("{search}setoption name Notation value letters\n{search}"));
        let moves: Vec<_> = lines.iter().filter(|line| !line.starts_with("info")).collect();
        assert_eq!(moves, ["bestmove 2", "bestmove b"]);
        assert!(lines[lines.len() - 2].starts_with("info nodes "));
    }
}

#[test]
fn a_depth_is_kept_to_and_a_win_is_counted_in_plies() {
    let lines = converse("go depth 3\n");
    assert!(lines.len() == 5 && lines[2].starts_with("info depth 3 score cp "), "{lines:?}");
    assert!(converse("position startpos moves 4 4 5 5\ngo depth 9").concat().contains("score mate 3 "));
}

#[test]
fn isready_and_stop_are_answered_during_a_search() {
    let home = Home::new();
    let mut engine = home.command(&["engine", "four", "-o", "width=12"]).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "position startpos\ngo infinite").unwrap();
    assert!(lines.any(|line| line.starts_with("info depth 2 ")));
    let mut ask = |command| {
        writeln!(input, "{command}").unwrap();
        lines.find(|line| !line.starts_with("info")).unwrap()
    };
    assert_eq!(ask("isready"), "readyok");
    assert!(ask("stop").starts_with("bestmove "));
    assert!(ask("go movetime 99999999999999999999\nquit").starts_with("bestmove "));
    assert!(engine.wait().unwrap().success());
}

#[test]
fn untidy_input_is_read_and_bad_input_is_named() {
    let untidy = "\u{feff} Position  STARTPOS moves D\r\n\r\nQUERY p1turn \r\n".encode_utf16();
    assert_eq!(converse(untidy.flat_map(u16::to_le_bytes).collect::<Vec<_>>()), ["response false"]);
    let lines =
        converse("dance\ngo depth x\nsetoption name Width value 99\nposition startpos moves 8\ngo\nisready");
    let causes = [
        "unknown command",
        "whole number",
        "3 to 16",
        "no column '8'",
        "bestmove none",
        "no column",
        "readyok",
    ];
    assert!(
        lines.len() == causes.len() && lines.iter().zip(causes).all(|(line, cause)| line.contains(cause)),
        "{lines:?}"
    );
    parlour(&["engine", "qwirkle"], "").refused(2, "`four` only");
}

#[test]
fn the_arena_seats_parlours_own_engine_on_another_board() {
    let engine = format!("ugi:\"{}\" engine four", std::path::absolute(PARLOUR).unwrap().display());
    // The engine proves each position of so small a board long before its time is up.
    let run = "four -o width=4 -o height=3 -o connect=3 --opening 0 --games 4 --seed 1 --json --bot-time";
    let report = Home::new().arena(run, &[AMPLE, &engine, "random"]).json();
    assert_eq!(report["forfeits"], json!([]));
    assert!(report["players"][0]["wins"].as_u64().unwrap() >= 2);
}

#[test]
fn an_engine_that_knows_only_letters_is_spoken_to_in_letters() {
    let home = Home::new();
    let engine = format!("ugi:{}", python("tests/cli/programs/letters_engine.py"));
    let forfeits =
        |run| home.arena(run, &[&engine, "random", "--json", "--bot-time", AMPLE]).json()["forfeits"].take();
    assert_eq!(forfeits("four --games 2"), json!([]));
    assert_eq!(forfeits("four --games 1 -o width=8")[0]["reason"], "it has no option to play with width=8");
}

#[test]
fn an_engine_takes_options_and_a_margin_from_its_command() {
    let home = Home::new();
    let script = "import sys, time
for line in sys.stdin:
    command, *words = line.split()
    if command == 'ugi': print('option name Own Book type check\\noption name Notation type combo\\nugiok', flush=True)
    if command == 'isready': print('readyok', flush=True)
    if command == 'setoption': print(*sys.argv[1:], line, file=sys.stderr, flush=True)
    if command == 'position': moves = words[2:]
    if command == 'go':
        time.sleep(0.5 * (len(moves) < 2))
        print('bestmove', next(c for c in '1234567' if moves.count(c) < 6), flush=True)";
    std::fs::write(home.path().join("engine.py"), script).unwrap();
    let check = |words: &str| {
        let engine = format!("ugi:{} engine.py {words}", crate::programs::PYTHON);
        home.run(&["check-bot", "four", &engine, "--games=1", "--movetime=10"], "")
    };
    let out = check("'option.Own Book=false' kept timemargin=120000").ok();
    assert!(out.contains("  kept setoption name Own Book value false"), "{out}");
    assert!(check("").out.contains("no 'bestmove' in time"));
    assert!(check("option.Hash=64").out.contains("it has no option 'Hash'"));
    check("timemargin=soon").refused(2, "timemargin=MS");
}
