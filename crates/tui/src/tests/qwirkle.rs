use insta::assert_snapshot;
use parlour_catalog::Computer;

use super::{DRAG, Driver, PRESS, RELEASE, setup};

const PEOPLE: &str = "qwirkle human:Ada human:Bo powerups=1";

/// Ada holds the red tiles and Bo the blue ones.
pub(super) fn hands() -> String {
    let shapes = ["triangle", "diamond", "square", "circle", "star", "spiral"];
    let draws = ["red", "blue"].map(|colour| shapes.map(|shape| format!("draw:{colour}-{shape}")).join(" "));
    draws.join(" ")
}

fn deal() -> String {
    format!("undo-cell@0,2 double-cell@2,0 wild-cell@-2,0 {}", hands())
}

fn shows_a_hand(screen: &str) -> bool {
    screen.contains("R★") || screen.contains("B★")
}

#[test]
fn the_board_shows_legal_cells_the_running_score_and_what_fired() {
    let mut game = Driver::play(PEOPLE, &(deal() + " red-star@0,0 red-circle@1,0 red-square@2,0"));
    assert_snapshot!(game.keys("t").settled());
    game.size = (100, 38);
    assert_snapshot!("outlined", game.settled());
}

#[test]
fn no_hand_shows_until_the_curtain_is_lifted() {
    let mut game = Driver::play(PEOPLE, &deal());
    assert!(!shows_a_hand(&game.keys("1\tehxz\n").settled()));
    game.sees("Ada's turn").keys("t").sees("R★").keys("\ne").sees("Bo's turn");
    assert!(!shows_a_hand(&game.keys("\n q").settled()));
    assert!(!shows_a_hand(&game.keys("u").sees("that turn must stand").settled()));
    assert!(!game.keys("t").sees("B★").settled().contains("R★"));
}

#[test]
fn a_swap_is_secret_and_a_bouncing_enter_lifts_no_curtain() {
    let mut game = Driver::play(PEOPLE, &deal());
    game.keys("tx\n")
        .sees("Mark the tiles")
        .keys("151\n\n")
        .sees("Ada swapped 1 tile.")
        .sees("hands are hidden");
    assert!(game.stored().actions.contains(&"swap:red-star".to_owned()));
    assert!(!game.keys("t").settled().contains("red"));
}

#[test]
fn a_second_click_on_the_button_that_ended_a_turn_lifts_no_curtain() {
    for (keys, button) in [("t\n", "e End turn"), ("tx1", "Enter Swap")] {
        let mut game = Driver::play(PEOPLE, &deal());
        let place = game.keys(keys).find(button);
        for _ in 0..2 {
            game.mouse(PRESS, place).mouse(RELEASE, place).sees("Bo's turn");
        }
        game.click("Show my tiles").sees("B★");
    }
}

#[test]
fn a_tile_can_be_taken_back_even_without_retract() {
    let mut game = Driver::seated(
        setup("qwirkle human easy powerups=1").starting_from(&deal()).unwrap().with_retract(false),
    );
    game.keys("\n\n").sees("This turn: 2 points").keys("uu").sees("This turn: 0 points");
    game.keys("u").sees("You have nothing to take back");
}

#[test]
fn a_tile_that_does_not_fit_gets_the_reason() {
    Driver::play(PEOPLE, &deal()).keys("td\n").sees("The first tile goes on the centre");
}

#[test]
fn a_wild_goes_anywhere_and_is_accounted_for() {
    let mut game = Driver::play(PEOPLE, &(deal() + " red-star@0,0 red-circle@-1,0 red-square@-2,0"));
    game.keys("t").sees("WILD! Put any tile").keys("www\n").sees("WILD: a").sees("Bo's turn");
}

#[test]
fn a_tile_is_dragged_from_the_hand() {
    let mut game = Driver::play(PEOPLE, &deal());
    let (tile, cell) = (game.keys("t").find("R★"), game.find("{++}"));
    game.mouse(PRESS, tile).mouse(DRAG, cell).mouse(RELEASE, cell);
    assert_eq!(game.stored().actions.last().unwrap(), "red-star@0,0");
}

#[test]
fn the_classic_grid_scrolls_with_the_cursor() {
    let mut setup = setup("qwirkle human easy rules=classic");
    let mut easy = Computer::new(parlour_catalog::game("qwirkle").unwrap().opponent("easy").unwrap());
    let table = &mut setup.table;
    table.settle();
    while let Some(seat) = table.to_move().seat() {
        table.play(seat, &easy.decide(&*table.view(Some(seat)), table.thinking(seat)).unwrap()).unwrap();
    }
    let mut game = Driver::seated(setup);
    game.keys("z");
    let pictures = ["w", "d", "s", "a"].map(|key| game.keys(&key.repeat(30)).settled());
    assert!(pictures[0] != pictures[2], "{}", pictures[0]);
    assert!(pictures[0].contains('↓') && pictures[2].contains('↑'));
}

#[test]
fn a_tile_keeps_its_number_through_the_turn() {
    let mut game = Driver::play(PEOPLE, &deal());
    let star = game.keys("t").find("R★");
    assert_eq!(game.keys("1\n2\n").find("R★"), star);
    assert!(game.keys("15\n").stored().actions.last().unwrap().starts_with("red-star@"));
}

#[test]
fn the_unseen_tiles_are_those_in_the_bag_and_in_other_hands() {
    let mut game = Driver::play(PEOPLE, &(deal() + " red-star@0,0"));
    game.keys("ti").sees("Unseen: 66 tiles").sees("1R▲ 1R◆ 1R■ 1R● 1R★ 1R@").sees("2B▲ 2B◆ 2B■ 2B● 2B★ 2B@");
}

#[test]
fn classic_can_look_like_the_boxed_game_and_is_then_worded_so() {
    let hands = hands().replace("red", "cyan").replace("blue", "magenta");
    let mut game = Driver::play("qwirkle human easy rules=classic", &hands);
    game.sees("C▲").sees("the cyan triangle").keys("cw\n\x1b");
    game.sees("O×").sees("O♣").sees("the orange cross").keys("i").sees("3P♣");
    let mut hex = Driver::play("qwirkle human easy powerups=0", &hands);
    hex.keys("cw\n\x1b").sees("C▲").sees("the cyan triangle");
}
