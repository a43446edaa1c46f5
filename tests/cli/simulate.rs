//! `simulate`

use serde_json::{Value, json};

use crate::support::parlour;

fn simulate(game: &str, games: &str, more: &[&str]) -> Value {
    parlour(&[&["simulate", game, "--json", "--seed", "5", "--games", games], more].concat(), "").json()
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    for (game, games) in [("four", "200001"), ("chickapig", "300"), ("qwirkle", "300")] {
        let alone = simulate(game, games, &["--threads", "1"]);
        assert_eq!(alone["games"].to_string(), games);
        assert_eq!(simulate(game, games, &["--threads", "3"]), alone);
    }
}

#[test]
fn a_seed_gives_one_result_on_any_processor() {
    let result = simulate("four", "1000", &[]);
    assert_eq!([&result["wins"], &result["draws"]], [&json!([577, 422]), &json!(1)]);
}

#[test]
fn the_report_answers_both_questions() {
    let report = parlour(&["simulate", "four", "--seed", "5"], "").ok();
    assert!(report.starts_with("1,000 random games of Four-in-a-Row"), "{report}");
    assert!(
        report.contains("The first player has an advantage.") && report.contains("shortest 7"),
        "{report}"
    );
}

#[test]
fn every_group_of_the_csv_adds_up_to_all_games() {
    let table = parlour(&["simulate", "qwirkle", "--csv", "--games", "50", "-o", "players=3"], "").ok();
    assert!(table.starts_with("group,value,games,wins_1,wins_2,wins_3,draws\n"), "{table}");
    let rows: Vec<_> =
        csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    for group in ["all", "opening", "length"] {
        let games = rows.iter().filter(|row| &row[0] == group).map(|row| row[2].parse::<u64>().unwrap());
        assert_eq!(games.sum::<u64>(), 50, "{group}");
    }
}

#[test]
fn a_number_of_games_out_of_range_is_refused() {
    parlour(&["simulate", "four", "--games", "0"], "").refused(2, "--games");
}

#[test]
fn the_first_player_is_whoever_plays_first() {
    let args = ["simulate", "four", "--from", "1", "--games", "20000", "--seed", "1"];
    let json = parlour(&[&args[..], &["--json"]].concat(), "").json();
    assert_eq!(json["wins_in_order"], serde_json::json!([json["wins"][1], json["wins"][0]]));
    let classic =
        parlour(&["simulate", "qwirkle", "-o", "rules=classic", "--games", "200", "--seed", "1"], "").ok();
    assert!(classic.contains("Wins in order of play"), "{classic}");
    parlour(&["simulate", "four", "--from", "1212121"], "").refused(1, "already over");
}
