use crossterm::event::KeyCode;
use insta::assert_snapshot;
use parlour_store::StoreError;

use super::{Driver, setup};
use crate::look::{Paint, Taste};
use crate::playback::Playback;
use crate::screens::colours::TASTE_KEY;
use crate::screens::play::Play;
use crate::screens::replay::Replay;
use crate::session::Session;

#[test]
fn the_menu() {
    assert_snapshot!(Driver::menu().settled());
}

#[test]
fn seats_names_and_options_are_chosen_and_remembered() {
    let mut menu = Driver::menu();
    menu.click("Qwirkle").keys("ssds\nWanda\nssas").press(KeyCode::Right);
    assert_snapshot!(menu.settled());
    let record = menu.click("Start").stored();
    let names: Vec<_> = record.players.iter().map(|player| player.name.as_str()).collect();
    assert_eq!((names, record.options.get("rules")), (vec!["Wanda", "Medium", "Easy"], Some("classic")));
    menu.keys("\x1b").click("Qwirkle").sees("Wanda").sees("classic");
}

#[test]
fn a_named_rule_set_is_chosen_at_the_top() {
    for (keys, name, rules, scoring) in
        [("sd", "Hex, tiles", "hex", "tiles"), ("sdd", "Classic", "classic", "lines")]
    {
        let options = Driver::menu().click("Qwirkle").keys(keys).sees(name).keys("\n").stored().options;
        assert_eq!((options.get("rules"), options.get("scoring")), (Some(rules), Some(scoring)));
    }
}

#[test]
fn options_that_clash_are_refused_with_the_reason() {
    let mut menu = Driver::menu();
    menu.click("Four-in-a-Row").keys("sssssdddd").sees("8 in a row does not fit a 7x6 board");
    menu.keys("\n").sees("does not fit").keys("a\n").sees("7 in a row wins");
}

#[test]
fn a_game_that_was_left_is_continued_and_replayed() {
    let mut menu = Driver::menu();
    menu.click("Four-in-a-Row").keys("ssaa").click("Start");
    menu.keys("445\x1b").click("Continue").sees("3 moves played").keys("\x1b");
    menu.click("Past games")
        .sees("Player 2's turn")
        .keys("p")
        .sees("0 of 3")
        .keys("dd")
        .sees("Player 2 played 4.");
    menu.keys("a").sees("1 move played").press(KeyCode::End).sees("3 of 3");
}

#[test]
fn the_replay_of_a_running_game_between_people_shows_no_hand() {
    let mut game = Driver::play("qwirkle human human", "");
    let record = game.keys("t\ne").stored();
    Driver::open(|_| Replay::new(Playback::new(&record, record.lone_person()).unwrap()))
        .sees("hands are hidden")
        .keys("s")
        .sees("hands are hidden");
}

#[test]
fn colours_stay_distinct_and_are_remembered() {
    let mut menu = Driver::menu();
    let taste: Taste = menu.click("Colours").keys("dd").app.context.library.recall(TASTE_KEY).unwrap();
    assert_eq!(taste.players, [Paint::Green, Paint::Yellow]);
}

#[test]
fn help_has_the_keys_and_the_rules() {
    let mut game = Driver::play("chickapig", "");
    assert_snapshot!(game.keys("?").settled());
    game.keys("\t").sees("Be the first").press(KeyCode::End).keys("\x1b").sees("Moves left");
}

#[test]
fn a_simulation_runs_from_the_menu() {
    let mut menu = Driver::menu();
    assert_snapshot!(menu.click("Simulate").until("Run again"));
    menu.keys("o").sees("Opening").keys("sdddddd").until("random games ·");
    menu.keys("\n").sees("Run again");
}

#[test]
fn a_store_that_fails_gives_a_warning_and_the_game_goes_on() {
    let session =
        |context: &mut crate::app::Context| Session::begin(setup("four human human"), &mut context.library);
    let mut game =
        Driver::with_store(|| Err(StoreError::NoHome), |context| Play::new(session(context).unwrap()));
    game.keys("4").sees("Nothing is being saved: there is no home folder");
    game.keys("4").sees("2 moves played").sees("NOT SAVED");
}
