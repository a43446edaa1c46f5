//! One game in the terminal and in the browser, on the same terms.

use serde_json::{Value, json};

use crate::pty::Pty;
use crate::serve::Serving;
use crate::serve::client::{Browser, Socket};
use crate::support::Home;

fn length(state: &Value) -> usize {
    state["view"]["history"].as_array().unwrap().len()
}

/// Ada hosts from the owner's browser, with neither takebacks nor hints, and Gus has taken seat 2.
fn with_a_guest(server: &Serving, game: &str) -> (Socket, Socket) {
    let seats = json!([{"kind": "here", "name": "Ada"}, {"kind": "invited"}]);
    let host = server.owner();
    let id = host.create(&json!({"game": game, "seats": seats, "takebacks": false, "hints": false}));
    let mut guest = Browser::new(server.port).open(&id);
    guest.order(json!({"type": "sit", "name": "Gus"})).ok();
    (host.open(&id), guest)
}

#[test]
fn each_game_goes_to_and_fro_until_it_ends() {
    for (game, option) in [("four", "width=7"), ("chickapig", "stall=10"), ("qwirkle", "radius=3")] {
        let home = Home::new();
        home.run(&["play", game, "human:Ada", "human:Bo", "-o", option, "--seed", "1"], "\nrandom\n").ok();
        let server = Serving::start(&home, &[]);
        let mut page = server.owner().open("local-1");
        while let Some(action) = page.legal().first() {
            let before = length(&page.state);
            page.act(action).ok();
            page.reach(|state| length(state) > before);
            let before = length(&page.state);
            if home.run(&["resume", "1"], "\nrandom\n").ok().contains(" plays ") {
                page.reach(|state| length(state) > before);
            }
        }
        let games = home.run(&["games", "--json"], "").json();
        assert_eq!((games.as_array().unwrap().len(), &games[0]["status"]), (1, &json!("over")), "{game}");
        assert_eq!(games[0]["winners"], page.state["view"]["winners"]);
        assert_eq!(
            home.run(&["export"], "").json()["actions"].as_array().unwrap().len(),
            length(&page.state)
        );
    }
}

#[test]
fn the_terms_of_a_browser_table_hold_in_the_terminal() {
    let home = Home::new();
    let server = Serving::start(&home, &[]);
    let (_, mut guest) = with_a_guest(&server, "four");
    let out = home.run(&["resume"], "hint\n4\nundo\n5\nreset\n").ok();
    for said in ["Hints are off", "Waiting for Gus", "Takebacks are off", "if nobody else plays"] {
        assert!(out.contains(said), "no {said:?} in {out}");
    }
    guest.reach(|state| length(state) == 1);
    assert!(home.run(&["games"], "").ok().contains("Gus's turn"));
    guest.act("1").ok();
    assert!(home.run(&["games"], "").ok().contains("your turn"));
    home.run(&["hint"], "").refused(1, "hints are off");
    home.run(&["review"], "").refused(1, "once it is over");
    home.run(&["delete", "1"], "").refused(1, "still playing");

    assert!(home.run(&["resume"], "resign\nyes\n").ok().ends_with("Gus wins! Ada resigned.\n"));
    guest.reach(|state| state["status"] == "over");
    Pty::start(&home, &["resume"]).sees("Gus wins!").keys("u").sees("The game is over");
    assert_eq!(home.run(&["export"], "").json()["actions"], json!(["4", "1"]));
}

#[test]
fn the_terms_of_a_terminal_game_hold_in_the_browser() {
    let home = Home::new();
    home.run(&["play", "four", "human", "human", "--no-retract", "--no-hints", "--clock", "3d"], "4\n").ok();
    let server = Serving::start(&home, &[]);
    let mut page = server.owner().open("local-1");
    let settings = &page.state["settings"];
    assert_eq!((&settings["hints"], &settings["clock"]["initial_ms"]), (&json!(false), &json!(259_200_000)));
    page.order(json!({"type": "takeback"})).refused("forbidden", "takebacks are off");
}

#[test]
fn a_guests_hand_is_never_printed() {
    let home = Home::new();
    let server = Serving::start(&home, &[]);
    let (mut host, mut guest) = with_a_guest(&server, "qwirkle");
    while let Some(action) = host.legal().first() {
        let before = length(&host.state);
        host.act(action).ok();
        host.reach(|state| length(state) > before);
    }
    guest.catch_up_with(&host);
    let tiles = guest.state["view"]["hand"].as_array().unwrap().iter().map(|tile| tile.as_str().unwrap());
    let hand = tiles.collect::<Vec<_>>().join(" ");
    for (command, input) in [("resume", "\nboard\nmoves\nrandom\n"), ("replay", "")] {
        let out = home.run(&[command], input).ok();
        assert!(out.contains("Hand: ") && !out.contains(&hand) && !out.contains("Gus plays"), "{out}");
    }
    home.run(&["export"], "").refused(1, "stays secret");
    home.run(&["hint"], "").refused(1, "somebody else's tiles");
}

#[test]
fn the_terminal_shows_no_hand_that_might_be_somebody_elses() {
    let home = Home::new();
    let server = Serving::start(&home, &[]);
    let seats = |other| json!({"game": "qwirkle", "seats": [{"kind": "here", "name": "Ada"}, other]});
    let (stranger, invited) = (|| Browser::new(server.port), json!({"kind": "invited"}));
    for (host, guest) in
        [(stranger(), Some(stranger())), (server.owner(), Some(server.owner())), (stranger(), None)]
    {
        let other =
            if guest.is_some() { invited.clone() } else { json!({"kind": "computer", "opponent": "easy"}) };
        let id = host.create(&seats(other));
        if let Some(guest) = guest {
            guest.open(&id).order(json!({"type": "sit", "name": "Gus"})).ok();
        }
        let number = home.run(&["games", "--json"], "").json()[0]["id"].to_string();
        for command in [&["resume"][..], &["resume", &number], &["replay"]] {
            let out = home.run(command, "\nboard\nrandom\n").ok();
            assert!(out.contains("Ada") && !out.contains("Hand: ") && !out.contains("Ada plays"), "{out}");
        }
        for command in ["export", "hint", "review"] {
            assert_eq!(home.run(&[command], "").code, Some(1), "{command}");
        }
    }
}

#[test]
fn a_bare_resume_prefers_the_owners_own_game() {
    let home = Home::new();
    home.run(&["play", "four", "human:Ada", "human:Bo"], "4\n").ok();
    let server = Serving::start(&home, &[]);
    Browser::new(server.port).create(&json!({"game": "four", "seats": [{"kind": "here"}, {"kind": "here"}]}));
    assert!(home.run(&["resume"], "4\n").ok().contains("Bo plays 4"));
}

#[test]
fn an_open_terminal_follows_the_page_on_a_screen_and_by_lines() {
    for (flag, mine, theirs) in
        [("--ascii", "Ada: choose", "2 moves played"), ("--plain", "Ada to move", "Gus plays 1.")]
    {
        let home = Home::new();
        let server = Serving::start(&home, &[]);
        let (_, mut guest) = with_a_guest(&server, "four");
        let mut terminal = Pty::start(&home, &["resume", flag]);
        terminal.sees(mine).keys(if flag == "--plain" { "4\r" } else { "4" }).sees("Waiting for Gus");
        guest.reach(|state| length(state) == 1);
        guest.act("1").ok();
        terminal.sees(theirs);
    }
}
