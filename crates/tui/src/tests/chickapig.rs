use insta::assert_snapshot;

use super::{DRAG, Driver, PRESS, RELEASE};

fn game() -> Driver {
    Driver::play("chickapig human:Ada human:Bo", "roll:3")
}

#[test]
fn a_picked_piece_shows_where_it_would_stop() {
    assert_snapshot!(game().keys("ddddq").settled());
}

#[test]
fn a_bad_pick_or_direction_gets_the_reason_and_costs_nothing() {
    let mut game = game();
    game.keys("dq").sees("There is no piece on c1. Pick one of your pieces.");
    game.keys("dddwwwq").sees("That is X's haybale.");
    game.keys("sssqw").sees("the haybale on f2 is in the way. Which").sees("Moves left: 3");
    game.keys("dQW").sees("Moves left: 1");
    assert_eq!(game.stored().actions, ["roll:3", "f1-h1", "h1-h14"]);
}

#[test]
fn q_never_quits_and_escape_first_puts_the_piece_down() {
    let mut game = game();
    game.keys("qqq").sees("which direction?").keys("\x1b").sees("press q");
    assert!(!game.keys("\x1b").app.is_open());
}

#[test]
fn the_mouse_clicks_or_drags_a_piece() {
    let mut game = game();
    let (x, y) = game.find("{O}");
    game.mouse(PRESS, (x, y)).mouse(RELEASE, (x, y)).mouse(PRESS, (x, y - 3)).settled();
    game.mouse(PRESS, (x + 6, y)).mouse(DRAG, (x + 3, y)).mouse(RELEASE, (x + 3, y));
    assert_eq!(game.stored().actions[1..], ["b1-b13", "d1-a1"]);
}

#[test]
fn a_retracted_turn_gets_the_same_roll_again() {
    let mut game = Driver::play("chickapig human human", "roll:1");
    let before = game.keys("qa").stored().actions;
    assert_eq!(game.keys("u").stored().actions, ["roll:1"]);
    assert_eq!(game.keys("aaddaqa").stored().actions, before);
}

#[test]
fn the_computers_turn_is_shown_one_move_at_a_time() {
    let mut game = Driver::play("chickapig easy human", "roll:3");
    for left in ["Moves left: 2", "Moves left: 1"] {
        assert!(game.until(left).contains("Easy is thinking"));
    }
    game.until("Player 2:");
}
