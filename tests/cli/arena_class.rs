//! A class's tournament: late entrants, mended bots and the page.

use std::fs;

use serde_json::Value;

use crate::programs::{AMPLE, untimed};
use crate::support::Home;

const RUN: &str = "four --games 3 --seed 4 --save run --json";

/// Marks the first `games` records, so that playing one of them again shows.
fn mark(home: &Home, games: usize) {
    for game in 1..=games {
        fs::write(home.path().join(format!("run/game-{game:05}.json")), "kept").unwrap();
    }
}

fn kept(home: &Home, games: usize) -> usize {
    (1..=games).filter(|game| home.text_of(&format!("run/game-{game:05}.json")) == "kept").count()
}

fn names(report: &Value) -> Vec<&str> {
    report["players"].as_array().unwrap().iter().map(|player| player["name"].as_str().unwrap()).collect()
}

#[test]
fn late_entrants_play_only_their_own_games_wherever_they_are_named() {
    let home = Home::new();
    let first = home.arena(RUN, &["b=easy", "d=random", "f=adaptive"]).json();
    mark(&home, 9);
    home.arena(RUN, &["b=easy", "c=easy", "d=random", "f=adaptive"]).refused(1, "--add lets new players in");
    home.arena(RUN, &["b=easy", "c=easy", "d=random", "--add"]).refused(1, "a different run");
    let second = home.arena(RUN, &["b=easy", "c=easy", "d=random", "f=adaptive", "--add"]).json();
    assert_eq!((kept(&home, 9), &second["games"]), (9, &18.into()));
    assert_eq!(second["pairings"][0], first["pairings"][0]);
    mark(&home, 18);
    let everybody = ["a=random", "b=easy", "c=easy", "d=random", "f=adaptive"];
    let third = home.arena(&format!("{RUN} --add"), &everybody).json();
    assert_eq!((kept(&home, 18), names(&third)), (18, vec!["b", "d", "f", "c", "a"]));
    for again in [RUN, &format!("{RUN} --add")] {
        assert_eq!(home.arena(again, &everybody).json(), third);
    }
    assert_eq!(home.arena("merge run --json", &[]).json(), third);
}

#[test]
fn a_mended_player_gets_the_results_that_it_would_have_had() {
    let mended = ["a=easy", "Bo=medium", "c=random"];
    let home = Home::new();
    for shard in ["--shard=1/2", "--shard=2/2"] {
        home.arena(RUN, &["a=easy", "Bo=random", "c=random", shard]).ok();
    }
    mark(&home, 9);
    home.arena(RUN, &mended).refused(1, "--replay NAME");
    home.arena(&format!("{RUN} --replay a"), &mended).refused(1, "its player 2 is Bo=random");
    home.arena(&format!("{RUN} --replay Boo"), &mended).refused(2, "no player is named 'Boo'");
    home.arena(RUN, &["a=easy", "Bo=py:typo.py", "c=random", "--replay=Bo"]).refused(1, "no Python file");
    assert_eq!(home.arena("merge run --json", &[]).json()["games"], 9);
    let replayed = untimed(home.arena(&format!("{RUN} --replay bo"), &mended));
    assert_eq!(kept(&home, 9), 3);
    assert_eq!(replayed, untimed(Home::new().arena(RUN, &mended)));
    assert_eq!(replayed, untimed(home.arena("merge run --json", &[])));
}

#[test]
fn the_page_lists_losses_first_and_keeps_names_and_logs_as_text() {
    let home = Home::new();
    let bot = "def choose(view):
    print('</pre><script>log()</script>')
    return '<img src=x>' if view.seat == 2 else view.legal[0]";
    fs::write(home.path().join("bot.py"), bot).unwrap();
    let run = "four --games 8 --seed 1 --opening 0 --save run --html run/page.html --bot-time";
    home.arena(run, &[AMPLE, "<b>\"Al\"</b>=py:bot.py", "random"]).ok();
    let page = home.text_of("run/page.html");
    for text in
        ["&lt;b&gt;&quot;Al&quot;", "&lt;/pre&gt;&lt;script&gt;log()", "it answered '&lt;img src=x&gt;'"]
    {
        assert!(page.contains(text), "{text}");
    }
    assert!(["<b>", "<script", "<img", "http:", "https:"].iter().all(|markup| !page.contains(markup)));
    let own = page.split("class=\"entrant\"").nth(1).unwrap();
    assert_eq!(own.matches("words forfeited").count(), 4);
    assert!(own.rfind("words forfeited") < own.find("words won"));
    home.arena("merge run --html merged.html", &[]).ok();
    assert_eq!(home.text_of("merged.html"), page);
    home.arena("merge run --html run/results.jsonl", &[]).refused(2, "named like a saved result");
}
