//! `bot:COMMAND` and `check-bot`.

use parlour_core::Record;
use serde_json::{Value, json};

use crate::programs::{AMPLE, PYTHON, python, test_bot, untimed};
use crate::support::{Home, parlour};

#[test]
fn the_shipped_bots_play_every_game_and_the_smarter_one_is_smarter() {
    let [simple, clever] =
        ["starter", "smarter"].map(|bot| format!("{bot}=bot:{}", python(&format!("bots/{bot}.py"))));
    let seeded = format!("{PYTHON} -c 'import random, sys; random.seed(1); exec(open(sys.argv[1]).read())'");
    let [simple, clever] = [simple, clever].map(|bot| bot.replacen(PYTHON, &seeded, 1));
    for game in ["four", "chickapig", "qwirkle", "qwirkle -o rules=classic"] {
        let report = Home::new()
            .arena(game, &[&clever, &simple, "--games=6", "--seed=1", "--bot-time", AMPLE, "--json"])
            .json();
        assert_eq!(report["forfeits"], json!([]));
        assert!(report["players"][0]["score"].as_f64().unwrap() > 0.5, "{report}");
    }
}

#[test]
fn the_protocol_is_pinned() {
    let home = Home::new();
    let (spy, other) = (test_bot("spy messages"), test_bot("plain").replace("test=", "other="));
    let run = "four -o width=3 -o height=3 -o connect=3 --opening 0 --games 1 --seed 1 --bot-time";
    home.arena(run, &[AMPLE, &spy, &other]).ok();
    insta::assert_snapshot!(home.text_of("messages"));
}

#[test]
fn a_bot_is_sent_its_seats_view_and_never_a_seed() {
    let home = Home::new();
    let run = "qwirkle -o radius=3 --games 1 --seed 987654321 --save run --bot-time";
    home.arena(run, &[AMPLE, &test_bot("spy messages"), "random"]).ok();
    let (text, record) =
        (home.text_of("messages"), Record::read(home.text_of("run/game-00001.json").as_bytes()).unwrap());
    for secret in ["seed", "987654321", &record.seed.unwrap().to_string()] {
        assert!(!text.contains(secret));
    }
    assert!(text.contains("draw:?"));
    let messages: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let views: Vec<_> = messages[1..].iter().map(|message| message["view"].clone()).collect();
    let game_at = |view: &Value| record.actions[..view["history"].as_array().unwrap().len()].join(" ") + "\n";
    let inspect = ["inspect", "qwirkle", "-o", "radius=3", "--seat", &messages[0]["seat"].to_string()];
    let allowed = parlour(&inspect, views.iter().map(game_at).collect::<String>()).ok();
    assert_eq!(
        allowed.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>(),
        views
    );
}

#[test]
fn the_clock_runs_over_a_whole_turn() {
    let home = Home::new();
    home.arena(
        "chickapig -o stall=20 --games 1 --seed 1 --bot-time",
        &[AMPLE, &test_bot("spy messages"), "random"],
    )
    .ok();
    let text = home.text_of("messages");
    let messages = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let turns: Vec<_> = messages.filter(|message| message["type"] == "turn").collect();
    let (fresh, later): (Vec<_>, Vec<_>) =
        turns.iter().partition(|turn| turn["view"]["this_turn"] == json!([]));
    let is_full = |turn: &&Value| turn["time_ms"].as_u64() == AMPLE.parse().ok();
    assert!(fresh.len() > 1 && fresh.iter().all(is_full));
    assert!(!later.iter().all(is_full));
}

#[test]
fn untidy_replies_read_as_clean_ones() {
    let play = |manner: &str| {
        let run = "qwirkle -o radius=3 --games 1 --seed 1 --json --bot-time";
        untimed(Home::new().arena(run, &[AMPLE, &test_bot(manner), "random"]))
    };
    let clean = play("plain");
    assert_eq!(clean["forfeits"], json!([]));
    for encoding in ["utf-8", "utf-16-le", "utf-16-be"] {
        assert_eq!(play(&format!("untidy {encoding}")), clean, "{encoding}");
    }
}

#[test]
fn a_bad_bot_forfeits_with_a_reason_and_the_match_goes_on() {
    for (manner, time, reason) in [
        ("crash", AMPLE, "ValueError: no idea"),
        ("quit", AMPLE, "exited before the game was over"),
        ("illegal", AMPLE, "it answered '\\u{1b}[2Jnonsense', which is not legal: there is no column"),
        ("binary", AMPLE, "not UTF-8"),
        ("flood", AMPLE, "flooded its output"),
        ("blank-flood", AMPLE, "flooded its output"),
        ("hang", "50", "no reply in time (its 50 ms for the turn"),
    ] {
        let home = Home::new();
        let run = "four --games 2 --opening 0 --save run --json --bot-time";
        let report = home.arena(run, &[time, &test_bot(manner), "random"]).json();
        assert_eq!([&report["players"][0]["forfeits"], &report["players"][0]["losses"]], [2, 2], "{manner}");
        let given = report["forfeits"][1]["reason"].as_str().unwrap();
        assert!(given.contains(reason), "{given}");
        let record = Record::read(home.text_of("run/game-00002.json").as_bytes()).unwrap();
        assert_eq!(record.concession.unwrap().reason, given);
    }
}

#[test]
fn standard_error_goes_to_a_log_that_keeps_its_end() {
    let home = Home::new();
    let run = home.arena("four --games 2 --opening 0 --bot-time", &[AMPLE, &test_bot("noisy"), "random"]);
    assert!(run.err.contains("1-test.log") && !run.err.contains("thinking"), "{}", run.err);
    let log = home.text_of("logs/1-test.log");
    assert!(log.len() < 140_000 && log.contains("--- game 2, seat") && log.contains("\nturn "));
}

#[test]
fn check_bot_passes_the_starter_in_every_seat() {
    let args = [
        "check-bot",
        "qwirkle",
        &python("bots/starter.py"),
        "-o",
        "players=3",
        "--games=3",
        "--movetime",
        AMPLE,
    ];
    let text = parlour(&args, "").ok();
    assert!(
        ["seat 1", "seat 2", "seat 3", "The bot works"].iter().all(|words| text.contains(words)),
        "{text}"
    );
}

#[track_caller]
fn check_bot_explains(manner: &str, time: &str, explanation: &str) {
    let command = format!("{} {manner}", python("tests/cli/programs/bot.py"));
    let run = parlour(&["check-bot", "four", &command, "--movetime", time], "");
    assert_eq!(run.code, Some(1));
    assert!(run.out.contains(explanation), "{}", run.out);
}

#[test]
fn check_bot_explains_an_unflushed_reply() {
    check_bot_explains("unflushed", "500", "it was not flushed");
}

#[test]
fn check_bot_explains_a_missing_newline() {
    check_bot_explains("unended", "500", "did not end it with a newline");
}

#[test]
fn check_bot_shows_a_crash_and_what_was_legal() {
    check_bot_explains("crash", AMPLE, "Traceback");
    check_bot_explains("illegal", AMPLE, "It had to choose from: 1 2 3 4 5 6 7\n");
}

#[test]
#[cfg(windows)]
fn a_batch_file_is_found_and_a_path_keeps_its_backslashes() {
    let home = Home::new();
    std::fs::create_dir(home.path().join("my bots")).unwrap();
    for file in [r"my bots\run.cmd", "start-bot.bat"] {
        std::fs::write(home.path().join(file), format!("@{}\r\n", python("bots/starter.py"))).unwrap();
    }
    for command in [&[r"'my bots\run'"][..], &[r"my bots\run.cmd", "unused"], &["start-bot"]] {
        home.run(&[&["check-bot", "four", "--games=1", "--movetime", AMPLE], command].concat(), "").ok();
    }
}

#[test]
#[cfg(windows)]
fn a_bots_job_ends_with_parlour() {
    let home = Home::new();
    let bot = "import time\nheld = open('held', 'w')\ntime.sleep(600)";
    std::fs::write(home.path().join("bot.py"), bot).unwrap();
    let args = ["arena", "four", "bot:python bot.py", "random", "--games=1", "--bot-time", "600000"];
    let (mut arena, held) = (home.command(&args).spawn().unwrap(), home.path().join("held"));
    crate::programs::wait_until(|| held.exists());
    // A file cannot be deleted while Python has it open.
    assert!(std::fs::remove_file(&held).is_err());
    arena.kill().and_then(|()| arena.wait()).unwrap();
    crate::programs::wait_until(|| std::fs::remove_file(&held).is_ok());
}
