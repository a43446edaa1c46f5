//! The manners of the table, as the screen puts them.

use std::time::Duration;

use parlour_core::{Cause, Seat};
use parlour_sitting::{Command, Holder, NewSeat, NewTable, Person, TimeControl};
use parlour_store::{Change, GameId};

use super::{CLOCK, Driver, setup};
use crate::screens::play::Play;
use crate::session::Session;

const PEOPLE: &str = "four human:Ada human:Bo";

fn first() -> GameId {
    "1".parse().unwrap()
}

/// The terminal has seat 1 of a table with a link, and Gus has seat 2.
fn with_a_guest(game: &str) -> Driver {
    let seats = vec![NewSeat::Here { name: Some("Ada".into()) }, NewSeat::Invited];
    let sitting = NewTable::new(game, seats).begin(&Person::new(Holder::owner()), 1, CLOCK.get()).unwrap();
    let mut driver = Driver::open(|context| {
        context.library.save(&Change::New { sitting, linked: true }).unwrap();
        Play::new(Session::resume(first(), &mut context.library).unwrap())
    });
    driver.sees("takes the open seat").guest(Command::Sit { name: Some("Gus".into()), seat: None });
    driver
}

impl Driver {
    /// What a server would store for the guest. The screen has yet to look.
    fn guest(&mut self, command: Command) -> &mut Self {
        let store = self.app.context.library.store().unwrap();
        let mut seated = store.sitting(first()).unwrap();
        let _ = seated.sitting.apply(&Person::new(Holder::new("gus")), command, CLOCK.get()).unwrap();
        store.save_sitting(&Change::Later { sitting: seated.sitting, bookmark: seated.bookmark }).unwrap();
        self
    }

    /// Lets time pass with the machine awake.
    fn think(&mut self, seconds: u32) -> &mut Self {
        for _ in 0..seconds {
            self.wait(Duration::from_secs(1)).frame();
        }
        self
    }

    fn shows(&mut self, text: &str) -> &mut Self {
        self.screen();
        self.sees(text)
    }
}

#[test]
fn a_game_is_called_off_until_everybody_has_moved_and_resigned_after() {
    let mut game = Driver::play(PEOPLE, "");
    game.keys("4g").sees("Call this game off").keys("\x1b4g").sees("Ada resigns?").keys("y");
    game.sees("Bo wins! Ada resigned.").keys("u").sees("The game is over");
    game.keys("n").sees("series 1-0").sees("Bo: choose").keys("gy").sees("The game was called off.");
}

#[test]
fn the_one_who_was_named_resigns_though_the_turn_has_passed() {
    let mut game = Driver::play("four human:Ada easy", "");
    game.keys("4").until("2 moves played");
    game.keys("4g").until("4 moves played");
    assert_eq!(game.sees("Ada resigns?").keys("y").stored().concession.unwrap().seat, Seat::FIRST);
}

#[test]
fn one_of_three_leaves_and_a_computer_plays_on() {
    let mut game = Driver::play("qwirkle human:Ada human:Bo human:Cy", "");
    game.keys("r").until("Cy s");
    game.keys(" g").sees("a computer plays on in that seat?").keys("y").sees("'s stand-in");
    let record = game.stored();
    assert_eq!(
        (record.players.iter().filter(|player| player.left.is_some()).count(), record.concession),
        (1, None)
    );
}

#[test]
fn a_clock_runs_stands_while_the_machine_sleeps_or_the_game_is_closed_and_falls() {
    let mut game = Driver::seated(setup(PEOPLE).with_clock(Some(TimeControl::for_the_game(60_000, 0))));
    assert!(game.keys("44").think(15).screen().contains("0:45"));
    assert!(game.wait(Duration::from_hours(1)).screen().contains("0:45"), "the machine slept");
    game.keys("\x1b").wait(Duration::from_hours(1));
    let mut context = game.app.context;
    let session = Session::resume(first(), &mut context.library).unwrap();
    game.app = crate::app::App::new(Box::new(Play::new(session)), context);
    assert!(game.screen().contains("0:45"));
    game.think(45).sees("Bo wins! Ada ran out of time.");
    assert_eq!(game.stored().concession.unwrap().cause, Cause::Time);
}

#[test]
fn a_clock_runs_on_under_the_help_and_the_colours() {
    let mut game = Driver::seated(setup(PEOPLE).with_clock(Some(TimeControl::for_the_game(60_000, 0))));
    assert!(game.keys("44?").think(15).keys("\x1b").screen().contains("0:45"));
    assert!(game.keys("c").think(15).keys("\x1b").screen().contains("0:30"));
}

#[test]
fn a_guest_is_waited_for_and_followed() {
    let mut game = with_a_guest("four");
    game.shows("Ada: choose").keys("45").sees("Waiting for Gus").keys("h").sees("Hints are off");
    game.keys("r").sees("nobody at another screen").guest(Command::act("1")).shows("2 moves played");
    assert_eq!(game.stored().actions, ["4", "1"]);
}

#[test]
fn a_move_that_was_meant_for_another_position_is_not_played() {
    let mut game = with_a_guest("four");
    game.shows("Ada: choose").keys("4").guest(Command::act("1")).shows("2 moves");
    game.guest(Command::Resign { seat: None }).keys("5").sees("position has changed").sees("Gus resigned");
    assert_eq!(game.stored().actions, ["4", "1"]);
}

#[test]
fn takebacks_and_rematches_are_asked_for_and_answered() {
    let mut game = with_a_guest("four");
    game.shows("Ada: choose").keys("4u").sees("This undoes 1 move of Ada. Waiting for Gus.");
    game.guest(Command::AnswerTakeback { accept: false, ply: None }).sees("Gus said no to the takeback.");
    game.guest(Command::act("1")).guest(Command::TakeBack).shows("Gus asks for a takeback");
    game.keys("y").sees("1 move played").sees("helped");
    game.guest(Command::Resign { seat: None }).guest(Command::OfferRematch).shows("Gus offers a rematch");
    game.keys("y").sees("game 2, series 0-1").sees("Waiting for Gus");
}

#[test]
fn the_lists_put_your_turn_first_and_a_game_is_deleted_only_when_confirmed() {
    let mut menu = Driver::menu();
    menu.click("Four-in-a-Row").click("Start").keys("4").until("2 moves played");
    menu.keys("\x1b").click("Four-in-a-Row").click("Start").keys("4\x1b");
    assert!(menu.find("Continue 1: your turn").1 < menu.find("Continue 2: Medium").1);
    menu.click("Past games").keys("x").sees("Delete game 1").keys("\x1b").sees("your turn");
    assert!(!menu.keys("xy").sees("Medium's turn").settled().contains("your turn"));
}
