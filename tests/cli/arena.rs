//! Tournaments between built-in opponents.

use std::collections::HashSet;

use parlour_core::Record;
use serde_json::{Value, json};

use crate::programs::untimed;
use crate::support::Home;

fn column(report: &Value, field: &str) -> Vec<f64> {
    report["players"].as_array().unwrap().iter().map(|player| player[field].as_f64().unwrap()).collect()
}

fn games_played(report: &Value) -> Vec<u64> {
    let games =
        |player: &Value| ["wins", "draws", "losses"].iter().map(|key| player[key].as_u64().unwrap()).sum();
    report["players"].as_array().unwrap().iter().map(games).collect()
}

fn record(home: &Home, game: usize) -> Record {
    Record::read(home.text_of(&format!("run/game-{game:05}.json")).as_bytes()).unwrap()
}

#[test]
fn a_round_robin_rates_the_players_in_command_line_order() {
    let report = Home::new().arena("four random best=medium easy --games 41 --seed 1 --json", &[]).json();
    let elo = column(&report, "elo");
    assert_eq!(report["players"][1]["name"], "best");
    assert_eq!(games_played(&report), [82; 3]);
    assert!(elo[1] > elo[2] && elo[2] > elo[0] && elo.iter().sum::<f64>().abs() < 1e-4, "{elo:?}");
}

#[test]
fn a_gauntlet_plays_only_the_first_against_the_others() {
    let report = Home::new().arena("four easy random medium random --gauntlet --games 4 --json", &[]).json();
    assert_eq!(games_played(&report), [12, 4, 4, 4]);
}

#[test]
fn tables_of_three_and_four_play_any_number_of_games() {
    let home = Home::new();
    let players = "qwirkle easy random random random -o radius=3 --games 5 --no-luck --json";
    assert_eq!(games_played(&home.arena(players, &["-o", "players=3"]).json()), [15; 4]);
    assert_eq!(games_played(&home.arena(players, &["-o", "players=4"]).json()), [5; 4]);
}

#[test]
fn threads_change_nothing_even_for_a_learner_or_an_sprt() {
    let home = Home::new();
    for run in ["four easy random adaptive -o width=4 -o height=4 --games 9", "four easy random --sprt 0,100"]
    {
        let on = |threads| untimed(home.arena(run, &["--seed", "5", "--json", "--threads", threads]));
        assert_eq!(on("1"), on("7"));
    }
}

#[test]
fn a_learner_eases_off_against_a_weak_opponent() {
    let home = Home::new();
    let report = home.arena("four adaptive random --games 8 --seed 1 --save run --json", &[]).json();
    let first = parlour_catalog::Adaptive::default();
    assert!(report["adaptive"][0]["strength"].as_u64().unwrap() < first.strength().into());
    let level =
        |game| record(&home, game).players.into_iter().find(|p| p.name == "adaptive").unwrap().opponent;
    assert_eq!(level(1), Some(first.to_string()));
    assert_ne!(level(8), level(1));
}

#[test]
fn an_sprt_stops_early_with_the_right_verdict() {
    let home = Home::new();
    for (players, verdict) in [("medium random", "passed"), ("random medium", "failed")] {
        let report = home.arena(&format!("four {players} --sprt -20,80 --seed 1 --json"), &[]).json();
        assert_eq!(report["sprt"]["verdict"], verdict);
        assert!(report["games"].as_u64().unwrap() < 100);
    }
    assert!(home.arena("four easy easy --sprt 0,1 --games 5", &[]).ok().contains("SPRT undecided"));
}

#[test]
fn pairs_share_an_opening_with_the_seats_turned_and_their_records_open() {
    let home = Home::new();
    home.arena("four a=easy b=easy --games 20 --seed 2 --save run", &[]).ok();
    let mut openings = HashSet::new();
    for pair in 0..10 {
        let [first, second] = [1, 2].map(|game| record(&home, 2 * pair + game));
        assert_eq!((first.seed, &first.actions[..3]), (second.seed, &second.actions[..3]));
        assert_eq!(first.players[0], second.players[1]);
        assert!(parlour_catalog::replay(&first).unwrap().winners().is_some());
        assert_eq!(first.opening(), 3);
        openings.insert(first.actions[..3].to_vec());
    }
    assert!(openings.len() > 7);
    assert_eq!(home.run(&["export", "run/game-00001.json"], "").json()["game"], "four");
    assert_eq!(home.run(&["replay", "run/game-00001.json"], "").ok().matches("Random opening:").count(), 3);
}

#[test]
fn every_opening_of_a_file_is_played_from_both_seats_before_any_comes_again() {
    let home = Home::new();
    let file = "\u{feff}# mine\r\n4453 -2\r\n\r\n1 2 3 4\r\n7766,0\r\n";
    std::fs::write(home.path().join("book.txt"), file).unwrap();
    home.arena("four easy random --openings book.txt --games 6 --save run", &[]).ok();
    let mut begun: Vec<_> =
        (1..=6).map(|game| record(&home, game)).map(|it| it.actions[..it.opening()].concat()).collect();
    begun.sort();
    assert_eq!(begun, ["1234", "1234", "4453", "4453", "7766", "7766"]);
    home.arena("four easy random --from 4453 --games 6 --save run", &[]).refused(1, "its openings setting");
    std::fs::write(home.path().join("book.txt"), "44\n4455667").unwrap();
    home.arena("four easy random --openings book.txt", &[]).refused(1, "line 2: the game is already over");
}

#[test]
fn balanced_openings_are_draws_and_one_position_serves_any_game() {
    let home = Home::new();
    home.arena("four easy random --openings balanced --games 20 --save run", &[]).ok();
    let openings: HashSet<_> = (1..=20).map(|game| record(&home, game).actions[..6].concat()).collect();
    let scores = home.run(&["solve"], Vec::from_iter(openings).join("\n")).ok();
    assert_eq!(scores.lines().filter(|line| line.ends_with(" 0")).count(), 10, "{scores}");
    home.arena("qwirkle easy random --openings balanced", &[]).refused(2, "only for Four-in-a-Row");
    let home = Home::new();
    home.arena("chickapig easy random -o stall=4 --games 2 --save run --from", &["roll:1 f1-h1"]).ok();
    assert!(record(&home, 2).actions.starts_with(&["roll:1".into(), "f1-h1".into()]));
}

#[test]
fn a_position_file_sets_the_options_and_the_rest_is_dealt_for_each_block() {
    let home = Home::new();
    let position = r#"{"rules": "classic", "board": ["red-star@0,0"], "hand": ["red-circle", "blue-star",
        "green-star", "green-square", "cyan-square", "cyan-circle"]}"#;
    std::fs::write(home.path().join("position.json"), position).unwrap();
    let run = "qwirkle easy easy --position position.json --games 4 --save run --json";
    assert_eq!(home.arena(run, &[]).json()["options"]["rules"], "classic");
    let starts = [1, 2, 3].map(|game| record(&home, game).position.unwrap());
    assert!(starts[0] == starts[1] && starts[1] != starts[2]);
    home.arena("qwirkle easy easy --from", &[position]).refused(2, "other options");
}

#[test]
fn an_opening_never_finishes_the_game() {
    let report = Home::new().arena("four easy random --opening 1000 --games 20 --json", &[]).json();
    let turns = |player: usize| report["timing"][player]["turns"].as_u64().unwrap();
    assert!(turns(0) + turns(1) >= 20);
}

#[test]
fn levels_never_forfeit_on_time() {
    let report = Home::new().arena("four hard mcts --movetime 1 --games 8 --threads 8 --json", &[]).json();
    assert_eq!((&report["games"], &report["forfeits"]), (&json!(8), &json!([])));
}

#[test]
fn the_moves_that_perfect_could_not_solve_are_counted_and_kept() {
    let home = Home::new();
    let run =
        "four perfect random -o width=12 -o height=12 --games 2 --movetime 5 --seed 1 --save run --json";
    let report = home.arena(run, &[]).json();
    let remark = &report["remarks"][0];
    assert_eq!((&remark["player"], &remark["games"]), (&json!("perfect"), &json!(2)));
    assert_eq!(remark["moves"], report["timing"][0]["turns"]);
    assert!(
        home.arena("merge run", &[]).ok().contains(" moves in 2 games: \"This 12×12 position is too large")
    );
}

#[test]
fn luck_is_taken_out_with_a_smaller_error_and_is_kept_in_the_folder() {
    let home = Home::new();
    let run = "qwirkle a=medium b=hard:1 -o radius=4 --games 30 --seed 1 --save run --html run.html";
    let text = home.arena(run, &[]).ok();
    assert!(
        text.contains("With luck taken out, it scores") && home.text_of("run.html").contains("Without luck")
    );
    let results = home.text_of("run/results.jsonl");
    std::fs::write(
        home.path().join("run/results.jsonl"),
        results.lines().take(28).collect::<Vec<_>>().join("\n"),
    )
    .unwrap();
    let report = untimed(home.arena(run, &["--json"]));
    assert!(text.contains(&format!(
        "{:.1}% ±",
        100.0 * report["players"][0]["without_luck"]["score"].as_f64().unwrap()
    )));
    assert_eq!(report, untimed(home.arena("merge run --json", &[])));
    let (plain, fair) = (&report["pairings"][0], &report["pairings"][0]["without_luck"]);
    assert!(fair["score_error"].as_f64() < plain["score_error"].as_f64(), "{plain}");
    for run in ["four easy random --games 2 --json", "qwirkle easy random --games 2 --no-luck --json"] {
        assert!(home.arena(run, &[]).json()["players"][0]["without_luck"].is_null());
    }
}

#[test]
fn a_level_takes_a_budget_and_another_file_of_weights() {
    let home = Home::new();
    let weights = |name: &str| {
        format!("@{}/crates/qwirkle/weights/qwirkle-{name}.safetensors", env!("CARGO_MANIFEST_DIR"))
    };
    let game = |level: &str| {
        let home = Home::new();
        home.arena("qwirkle -o radius=4 --games 1 --seed 1 --no-luck --save run easy", &[level]).ok();
        record(&home, 1).actions
    };
    let [own, same, other] =
        [String::new(), weights("hex"), weights("tiles")].map(|file| game(&format!("hard:200{file}")));
    assert!(own == same && own != other && own != game("hard:20000"));
    std::fs::write(home.path().join("Notes"), "not weights").unwrap();
    home.arena("qwirkle easy hard@Notes", &[]).refused(1, "cannot play with the weights in 'Notes'");
    home.arena("qwirkle easy easy@Notes", &[]).refused(1, "plays without weights");
}

#[test]
fn the_text_has_standings_and_a_crosstable() {
    let text = Home::new().arena("four 名前=random b=random c=random --games 5 --seed 1", &[]).ok();
    let without_times: Vec<_> = text.lines().map(|line| line.chars().take(56).collect::<String>()).collect();
    let is_timed = |index| (2..6).contains(&index);
    let lines = text.lines().zip(&without_times).enumerate();
    let lines: Vec<_> =
        lines.map(|(index, (line, cut))| if is_timed(index) { cut.trim_end() } else { line }).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn an_interval_on_a_share_stays_within_its_range() {
    let run = "four medium random --games 8 --seed 1";
    let pairing = Home::new().arena(run, &["--json"]).json()["pairings"][0].take();
    let [score, error] = ["score", "score_error"].map(|key| pairing[key].as_f64().unwrap());
    assert!(score + error > 1.0 && pairing["score_interval"][1] == 1.0, "{pairing}");
    assert!(Home::new().arena(run, &[]).ok().contains("% to 100.0%) against random"));
}

#[test]
fn csv_keeps_names_as_text() {
    let home = Home::new();
    let standings =
        home.arena("four --games 2 --csv --games-csv games.csv", &["@SUM(1,2)=medium", "random"]).ok();
    assert!(standings.starts_with("rank,name,elo,") && standings.contains(",\"'@SUM(1,2)\","), "{standings}");
    let games = home.text_of("games.csv");
    assert_eq!((games.lines().count(), games.matches("\"'@SUM(1,2)\"").count()), (5, 2));
}

#[test]
fn mistakes_are_named_before_any_game_is_played() {
    let home = Home::new();
    for (args, cause) in [
        ("four easy", "name at least 2 opponents"),
        ("qwirkle easy easy -o players=3", "name at least 3 opponents"),
        ("four easy hrad", "did you mean 'hard'?"),
        ("four easy bot:", "a command must follow"),
        ("four easy bot:'x", "a quote is left open"),
        ("qwirkle easy ugi:x", "only Four-in-a-Row"),
        ("four easy easy --games 0", "1 to 5000000 games"),
        ("four easy easy --movetime 0", "1 to 3600000 ms"),
        ("four easy easy --opening 1001", "at most 1000 actions"),
        ("four easy easy easy --sprt 0,5", "exactly two opponents"),
        ("four easy adaptive --sprt 0,5", "fixed strength"),
        ("four easy easy --shard 0/2 --save run", "I from 1 to N"),
        ("four easy easy --shard 1/2 --save run", "needs --seed"),
        ("four easy easy --games-csv nowhere/games.csv", "a folder that exists"),
    ] {
        home.arena(args, &[]).refused(2, cause);
    }
    home.arena("four easy bot:no-such-program", &[]).refused(1, "cannot start 'no-such-program'");
}

#[test]
#[cfg(unix)]
fn a_program_that_is_there_but_will_not_start_forfeits() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let bot = home.path().join("bot");
    std::fs::write(&bot, "#!/no/such/interpreter\n").unwrap();
    std::fs::set_permissions(&bot, std::fs::Permissions::from_mode(0o755)).unwrap();
    let report = home.run(&["arena", "four", "easy", "bot:./bot", "--games", "2", "--json"], "").json();
    assert_eq!(report["players"][1]["forfeits"], 2);
}
