use insta::assert_snapshot;
use parlour_chickapig::Square;
use parlour_core::Seat;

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
fn a_retracted_turn_gets_the_same_roll_again_only_against_the_computer() {
    for (table, is_same) in [("chickapig human easy", true), ("chickapig human human", false)] {
        let mut game = Driver::play(table, "roll:1");
        let before = game.keys("qa").stored().actions;
        assert_eq!(game.keys("u").stored().actions, ["roll:1"]);
        let after = game.keys("aaddaqa").stored().actions;
        assert_eq!((&after[..2], after[2] == before[2]), (&before[..2], is_same));
    }
}

#[test]
fn the_computers_turn_is_shown_one_move_at_a_time() {
    let mut game = Driver::play("chickapig easy human", "roll:3");
    for left in ["Moves left: 2", "Moves left: 1"] {
        assert!(game.until(left).contains("Easy is thinking"));
    }
    game.until("Player 2:");
}

#[test]
fn from_the_other_side_the_keys_and_the_words_follow_the_screen() {
    let mut game = game();
    let goal = game.find("O goal").1;
    assert!(game.keys("f").find("O goal").1 > goal);
    game.keys("aaaaqs").sees("cannot move down: the haybale on f2").sees("Left (a) to h1");
    assert_eq!(game.keys("a").stored().actions, ["roll:3", "f1-h1"]);
}

#[test]
fn a_hints_reason_goes_when_the_position_moves_on() {
    let mut game = game();
    let reason = parlour_catalog::hint(
        &*parlour_catalog::replay(&game.stored()).unwrap().view(Some(Seat::FIRST)),
        &parlour_core::Stop::default(),
    )
    .unwrap();
    let (opening, first) = (&reason.reason[..12], &reason.actions[0]);
    assert!(game.keys("h").until("Hint: ").contains(opening));
    let [from, to] = [0, 1].map(|end| first.split('-').nth(end).unwrap().parse::<Square>().unwrap());
    let key = ["w", "s", "a", "d"][from.direction_to(to).unwrap() as usize];
    let screen = game.keys("q").keys(key).sees(&format!("Hint: {}", reason.actions[1])).settled();
    assert!(!screen.contains(opening), "{screen}");
}
