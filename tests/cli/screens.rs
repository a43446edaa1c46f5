//! Whole games through a pseudo-terminal, and what becomes of the terminal afterwards.

use parlour_catalog::{AnyTable, Computer};
use parlour_core::{Options, Record};

use crate::pty::Pty;
use crate::support::Home;

const CTRL_C: &str = "\x03";
const ENDINGS: &[&str] = &["wins!", "It is a draw."];

fn stored(home: &Home, id: &str) -> Box<dyn AnyTable> {
    parlour_catalog::replay(&Record::read(home.run(&["export", id], "").ok().as_bytes()).unwrap()).unwrap()
}

fn actions(home: &Home, id: &str) -> Vec<String> {
    stored(home, id).record().actions
}

#[test]
fn four_is_played_from_the_menu_against_the_computer() {
    let home = Home::new();
    let mut pty = Pty::start(&home, &["--seed", "1"]);
    pty.sees("Quit").keys("ss\r").sees("Start").keys("\r").sees("choose a column").keys("1");
    for moves in (2..).step_by(2) {
        if pty.sees_any(&["Play again", &format!("{moves} moves played")]) == "Play again" {
            break;
        }
        match stored(&home, "1").open_view().legal().first() {
            Some(column) => pty.keys(column),
            None => break,
        };
    }
    pty.sees("Medium wins!").keys(CTRL_C).ends();
    assert_eq!(stored(&home, "1").scores(), [0, 1]);
}

/// The keys that take the cursor from anywhere to a move's piece, and make the move.
fn chickapig_keys(action: &str) -> String {
    let Some((from, to)) = action.split_once('-') else { return "q".to_owned() };
    let place =
        |square: &str| (usize::from(square.as_bytes()[0] - b'a'), square[1..].parse::<usize>().unwrap() - 1);
    let ((file, rank), to) = (place(from), place(to));
    let direction = [(to.0 < file, 'a'), (to.0 > file, 'd'), (to.1 < rank, 's'), (true, 'w')];
    let direction = direction.iter().find(|(is_it, _)| *is_it).unwrap().1;
    format!("{}{}{}q{direction}", "sa".repeat(13), "d".repeat(file), "w".repeat(rank))
}

#[test]
fn chickapig_is_played_to_a_win_with_w_a_s_d_and_q() {
    let game = parlour_catalog::game("chickapig").unwrap();
    let (mut table, mut guide) =
        (game.table(&Options::default(), 5).unwrap(), Computer::new(game.opponent("easy").unwrap()));
    let home = Home::new();
    let mut pty = Pty::start(&home, &["play", "chickapig", "human:Ada", "human:Bo", "--seed", "5"]);
    pty.sees("Moves left");
    table.settle();
    while let Some(seat) = table.to_move().seat() {
        let action = guide.decide(&*table.view(Some(seat)), table.thinking(seat)).unwrap();
        table.play(seat, &action).unwrap();
        pty.keys(&chickapig_keys(&action));
    }
    pty.sees(["Ada wins!", "Bo wins!"][table.winners().unwrap().sole().unwrap().index()]);
    assert_eq!(actions(&home, "1"), table.record().actions);
}

#[test]
fn qwirkle_is_played_to_the_end_by_three_people() {
    let home = Home::new();
    let mut pty =
        Pty::start(&home, &["play", "qwirkle", "human", "human", "human", "-o", "radius=3", "--seed", "2"]);
    // Lift the curtain, place a tile or pass, end the turn, and failing all that, swap.
    pty.sees("hands are hidden").keys(&"t\rex1\r".repeat(150)).sees_any(ENDINGS);
    let table = stored(&home, "1");
    assert!(table.winners().is_some() && table.scores().iter().all(|&score| score > 5));
}

#[test]
fn the_terminal_is_restored_however_the_game_is_left() {
    for way in ["\x1b", CTRL_C, "TERM", "INT", "HUP"] {
        let mut pty = Pty::start(&Home::new(), &["play", "four", "human", "human"]);
        assert!(pty.sees("choose a column").screen().alternate_screen());
        let is_key = way.len() == 1;
        let status = if is_key { pty.keys(way).ends() } else { pty.signal(way).ends() };
        assert_eq!(status.success(), is_key, "{way:?}");
        pty.assert_restored();
    }
}

#[test]
fn ctrl_z_gives_the_shell_back_from_under_a_script() {
    let home = Home::new();
    let mut pty = Pty::shell(&home);
    pty.keys("sh -c '\"$PARLOUR\" play four human human; echo script ended $?'\r").sees("choose a column");
    pty.keys("4\x1a").sees("Stopped").keys("fg\r").sees("1 move played");
    pty.keys("4").sees("2 moves played").keys(CTRL_C).sees("script ended 0");
}

#[test]
fn a_game_survives_kill_9() {
    let home = Home::new();
    Pty::start(&home, &["play", "four", "human", "human"])
        .sees("choose")
        .keys("445")
        .sees("3 moves")
        .signal("KILL")
        .ends();
    let mut pty = Pty::start(&home, &["resume"]);
    pty.sees("3 moves played")
        .keys("5")
        .sees("4 moves played")
        .keys(CTRL_C)
        .sees("`parlour resume 1` carries on");
    Pty::start(&home, &["replay"]).sees("0 of 4").keys("ddda").sees("2 of 4");
}

#[test]
fn two_copies_of_one_game_follow_each_other() {
    let home = Home::new();
    let mut first = Pty::start(&home, &["play", "four", "human", "human", "--from", "4"]);
    first.sees("game 1");
    Pty::start(&home, &["resume", "1"]).sees("1 move played").keys("7").sees("2 moves played");
    first.sees("2 moves played").keys("1").sees("3 moves played");
    assert_eq!(actions(&home, "1"), ["4", "7", "1"]);
}

#[test]
fn the_screen_follows_the_window_and_the_mouse() {
    let home = Home::new();
    let mut pty = Pty::start(&home, &["play", "four", "human", "human"]);
    pty.sees("choose").resize(50, 12).sees("too small: 50x12").resize(80, 24).sees("Leave");
    pty.keys("\x1b[<0;7;10M\x1b[<0;7;10m").sees("1 move played");
    assert_eq!(actions(&home, "1"), ["1"]);
}

#[test]
fn no_color_and_ascii_are_honoured() {
    let home = Home::new();
    let mut pty = Pty::start_with(&home, &["play", "qwirkle", "--ascii"], &[("NO_COLOR", "1")]);
    let screen = pty.sees("Leave").screen();
    assert!(screen.contents().is_ascii());
    let mut cells = (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
    assert!(cells.all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
}

#[test]
fn by_lines_a_hand_is_pushed_off_the_screen_before_the_next_person_comes() {
    let home = Home::new();
    let mut pty = Pty::start(&home, &["play", "qwirkle", "human:Ada", "human:Bo", "--plain", "--seed", "1"]);
    pty.sees("Ada's turn").keys("tiles\r").sees("Ada to move");
    pty.keys("random\rdone\r\rhelp\r").sees("show the rules");
    assert!(!pty.screen().contents().contains("Hand:"));
}

#[test]
fn pasted_moves_are_reviewed_on_a_screen_and_tried_again() {
    let home = Home::new();
    let mut pty = Pty::start(&home, &["review", "four", "3322445", "-o", "width=5", "-o", "height=4"]);
    pty.sees("(the turning point)")
        .keys("\rb")
        .sees("Better: ")
        .keys("t")
        .sees("game 1")
        .keys("h")
        .sees("Hint: ");
    assert_eq!(actions(&home, "1"), ["3", "3", "2"]);
}

#[test]
fn a_puzzle_is_solved_on_a_screen_and_remembered() {
    let home = Home::new();
    let solution = parlour_catalog::Puzzle::from_id("chickapig-easy-1").unwrap().solution();
    let mut pty = Pty::start(&home, &["puzzle", "chickapig"]);
    pty.sees("easy 1 of");
    for action in &solution.actions {
        pty.keys(&chickapig_keys(action));
    }
    pty.sees("Solved!").keys(CTRL_C).ends();
    Pty::start(&home, &["puzzle", "chickapig"]).sees("easy 2 of");
}
