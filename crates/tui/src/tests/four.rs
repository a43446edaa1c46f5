use std::time::Duration;

use crossterm::event::KeyCode;
use insta::assert_snapshot;

use super::{DRAG, Driver, PRESS, RELEASE, setup};

const PEOPLE: &str = "four human:Ada human:Bo";

#[test]
fn the_winning_line_is_marked_and_play_stops() {
    let mut game = Driver::play(PEOPLE, "445566");
    game.app.context.look.no_colour = true;
    assert_snapshot!(game.keys("7").settled());
    assert_eq!(game.keys("1").stored().actions.len(), 7);
}

#[test]
fn the_largest_board_fits() {
    assert_snapshot!(Driver::play("four human human width=16 height=16 connect=5", "1,16,8").settled());
}

#[test]
fn a_win_with_the_last_token_is_no_draw() {
    Driver::play(PEOPLE, "21113141657234567765432765432234567765432").keys("1").sees("Bo wins!");
}

#[test]
fn the_token_waits_in_the_movers_colour_and_falls_row_by_row() {
    let mut game = Driver::play(PEOPLE, "");
    let (x, y) = game.keys("a").press(KeyCode::Left).find("▼ X ▼");
    assert_eq!(game.frame()[(x, y)].bg, game.app.context.look.taste.players[0].colour());
    game.keys("\n");
    let row = |_| {
        let frame = game.wait(Duration::from_millis(100)).frame();
        (0..22).find(|&y| frame[(x + 2, y)].symbol() == "X").unwrap()
    };
    let rows: Vec<_> = (0..4).map(row).collect();
    assert!(rows.is_sorted_by(|above, below| above < below), "{rows:?}");
    assert_eq!(game.sees("▼ O ▼").stored().actions, ["2"]);
}

#[test]
fn a_dragged_token_drops_where_it_is_let_go() {
    let mut game = Driver::play(PEOPLE, "1");
    let (x, y) = game.find("▼ O ▼");
    game.mouse(PRESS, (x + 2, y)).mouse(DRAG, (x + 14, y));
    assert_eq!((game.find("▼ O ▼"), game.stored().actions.len()), ((x + 12, y), 1));
    assert_eq!(game.mouse(RELEASE, (x + 14, y)).stored().actions, ["1", "6"]);
}

#[test]
fn a_full_column_gets_its_reason() {
    Driver::play(PEOPLE, "111111")
        .keys("1")
        .sees("Column 1 is full.")
        .keys("9")
        .sees("There is no column '9'");
}

#[test]
fn retract_against_the_computer_goes_back_to_your_own_move() {
    let mut game = Driver::play("four human easy", "");
    game.keys("4").until("2 moves played");
    game.keys("1").until("4 moves played");
    assert_eq!(game.keys("u").sees("2 moves played").stored().actions.len(), 2);
    game.keys("u").sees("0 moves played").keys("u").sees("You have nothing to take back.");
    game.keys("4u").sees("0 moves played").sees("Player 1: choose");
}

#[test]
fn retract_can_be_switched_off() {
    let mut game = Driver::seated(setup(PEOPLE).with_retract(false));
    assert_eq!(game.keys("4u").sees("Takebacks are off").stored().actions, ["4"]);
}

#[test]
fn random_play_goes_on_until_it_is_stopped() {
    let mut game = Driver::play(PEOPLE, "");
    game.keys("r").until("3 moves played");
    game.keys("r").sees("Bo: choose");
    assert_eq!(game.app.tick(), None, "an idle screen sets no timer");
    game.keys("r").until("Play again");
    assert!(game.stored().actions.len() >= 7);
}

#[test]
fn reset_asks_first_and_keeps_the_old_game() {
    let mut game = Driver::play(PEOPLE, "44");
    game.keys("n").sees("Press n for yes").keys("\x1b").sees("2 moves played");
    game.click("Reset").click("Reset").sees("0 moves played").keys("1").sees("game 2");
}

#[test]
fn the_foot_names_this_boards_columns_and_v_says_when_it_works() {
    Driver::play(PEOPLE, "4").sees("1-7 Drop").keys("v").sees("once the game is over");
}
