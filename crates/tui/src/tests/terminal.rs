//! What must hold on every screen, in every terminal.

use crossterm::event::KeyCode;
use parlour_core::Rng;
use ratatui::style::Color;

use parlour_sitting::TimeControl;

use super::{DRAG, Driver, PRESS, RELEASE};
use crate::app::App;
use crate::boards;
use crate::drawing::{Reply, Stage};
use crate::input::Input;
use crate::screens::menu::Menu;

const TABLES: [&str; 6] = [
    "four human human",
    "four human human width=16 height=3",
    "chickapig human:名前がとても長いプレイヤーの名前 human",
    "qwirkle human human radius=3 powerups=4",
    "qwirkle human human human human radius=8",
    "qwirkle human human rules=classic",
];

/// Uses keys and the mouse at random, in windows of many sizes, and checks every frame.
fn wander(driver: &mut Driver, steps: usize, check: impl Fn(&mut Driver)) {
    let mut rng = Rng::new(1);
    let keys: Vec<_> = "wasdwasdqq\n\n\n\t123ttexzu?c".chars().collect();
    for step in 0..steps {
        match rng.below(12) {
            0 => driver.size = rng.pick(&[(80, 24), (76, 22), (80, 24), (101, 37), (150, 50), (77, 31)]),
            1 | 2 => {
                let place = (rng.below(driver.size.0.into()) as u16, rng.below(20) as u16);
                driver.mouse(rng.pick(&[PRESS, DRAG, RELEASE]), place);
            }
            _ => drop(driver.keys(&rng.pick(&keys).to_string())),
        }
        check(driver);
        if step % 4 == 0 && !driver.screen().contains("Leave") {
            driver.press(KeyCode::Esc);
        }
    }
}

#[test]
fn no_colour_and_ascii_hold_whatever_is_pressed() {
    for table in TABLES {
        let mut game = Driver::play(table, "");
        (game.app.context.look.no_colour, game.app.context.look.force_ascii) = (true, true);
        wander(&mut game, 60, |game| {
            for cell in game.frame().content {
                assert!(
                    cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset),
                    "{cell:?}"
                );
            }
        });
        assert!(game.app.is_open());
    }
}

#[test]
fn every_board_character_has_an_ascii_twin() {
    for table in [TABLES[0], "chickapig human human", TABLES[3], TABLES[5]] {
        let mut game = Driver::play(table, "");
        game.app.context.look.force_ascii = true;
        for size in [(80, 24), (120, 50)] {
            game.size = size;
            let screen = game.keys("t\n\n").settled();
            assert_eq!(screen.matches('?').count(), 1, "only the help key:\n{screen}");
        }
    }
}

#[test]
fn long_names_are_whole_at_80_by_24() {
    let setup = super::setup("four human:Wilhelmina-Marie human:Maximiliane width=5 height=4");
    let setup = setup.with_clock(Some(TimeControl::for_the_game(600_000, 0)));
    let mut game = Driver::seated(setup.starting_from("121212").unwrap());
    let review = game.keys("1").sees("Maximiliane").keys("v").until("(the turning point)");
    assert!(review.lines().any(|line| line.starts_with(" Wilhelmina-Marie     ")), "{review}");
    game.keys("\x1bu");
    let mut menu =
        Driver { app: App::new(Box::new(Menu::new(&mut game.app.context)), game.app.context), ..game };
    for screen in [menu.sees("Continue 1").settled(), menu.click("Past games").settled()] {
        assert!(!screen.contains('…'), "{screen}");
    }
}

#[test]
fn a_small_window_says_so_and_takes_no_moves() {
    let mut game = Driver::play(TABLES[0], "4");
    for size in [(0, 0), (1, 1), (200, 3), (60, 20)] {
        game.size = size;
        game.settled();
    }
    game.sees("too small: 60x20").keys("1").size = (80, 24);
    game.sees("1 move played");
}

#[test]
fn a_game_without_a_drawing_is_played_from_its_list_of_actions() {
    let table = super::setup("four").table;
    let (mut drawing, view) = (boards::drawing("a fourth game"), table.view(table.to_move().seat()));
    let status = drawing.status(&Stage::still(&*view, &[]), 40);
    assert!(status.iter().any(|line| line.to_string() == "Width: 7"), "{status:?}");
    drawing.input(Input::Down, &*view);
    assert!(matches!(drawing.input(Input::Enter, &*view), Reply::Play(action) if action == view.legal()[1]));
}
