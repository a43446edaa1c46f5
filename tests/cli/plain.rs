//! Playing by lines.

use serde_json::json;

use crate::support::{Home, parlour};

fn actions(home: &Home) -> serde_json::Value {
    home.run(&["export"], "").json()["actions"].take()
}

#[test]
fn a_game_is_played_in_notation_with_reasons_for_refusals() {
    let out = parlour(
        &["play", "four", "human:Ada", "human:Bo"],
        "\u{feff}4\r\n9\r\nhelo\r\n\r\n D \r\n5 5 6,6\r\n7\r\n1\r\n",
    )
    .ok();
    assert!(out.contains("There is no column '9'") && out.contains("'helo' is not a move"), "{out}");
    assert!(out.contains(" .  .  . [X][X][X][X]") && out.ends_with("Ada wins!\n"), "{out}");
}

#[test]
fn the_end_of_input_leaves_a_game_to_resume() {
    let home = Home::new();
    assert!(home.run(&["play", "four", "human", "easy"], "4\n1\nundo\n").ok().contains("`parlour resume 1`"));
    assert_eq!(actions(&home).as_array().unwrap().len(), 2);
    home.run(&["resume"], "7\nquit\n7\n").ok();
    assert_eq!((&actions(&home)[2], actions(&home).as_array().unwrap().len()), (&json!("7"), 4));
}

#[test]
fn house_rules_last_through_a_resume() {
    let home = Home::new();
    home.run(&["play", "four", "--no-retract"], "4\n").ok();
    assert!(home.run(&["resume"], "undo\n").ok().contains("Takebacks are off"));
}

#[test]
fn chickapig_takes_the_keys_too() {
    let home = Home::new();
    let out = home.run(&["play", "chickapig", "--from", "roll:3"], "d\nq\nd d d\nq\nw\nd\nQW\n").ok();
    for said in ["There is no piece on c1", "which direction?", "is in the way. Which direction?", "{O}"] {
        assert!(out.contains(said), "no {said:?} in {out}");
    }
    assert_eq!(actions(&home), json!(["roll:3", "f1-h1", "h1-h14"]));
}

#[test]
fn no_hand_is_printed_before_its_curtain_is_lifted() {
    let args = ["play", "qwirkle", "human:Ada", "human:Bo", "--seed", "1"];
    assert!(!parlour(&args, "help\nundo\n").ok().contains("Hand:"));
    let out = parlour(&args, "\nmoves\n").ok();
    let swap = out.split_whitespace().find(|word| word.starts_with("swap:")).unwrap();
    let out = parlour(&args, format!("\n{swap}\ndone\nboard\nhint\nundo\n")).ok();
    let (_, after) = out.split_once("Ada plays").unwrap();
    assert!(
        after.starts_with(" swap:?") && after.contains("that turn must stand") && !after.contains("Hand:"),
        "{out}"
    );
}

#[test]
fn a_tile_is_typed_as_it_is_printed_and_the_moves_are_few_lines() {
    let hand = "draw:green-diamond draw:green-spiral draw:green-circle draw:red-star draw:blue-star draw:cyan-square";
    let args = ["play", "qwirkle", "human", "easy", "-o", "powerups=0", "--seed", "1", "--from", hand];
    let out = parlour(&args, "moves\ngo\nG%@0,0 G@@1,0 go@2,0\n").ok();
    let (moves, _) = out.split_once("'go' is not an action").unwrap();
    assert!(
        moves.contains("Swap up to 6 tiles of your choice, as in swap:")
            && moves.matches("swap:").count() == 1,
        "{out}"
    );
    for action in ["green-diamond@0,0", "green-spiral@1,0", "green-circle@2,0"] {
        assert!(out.contains(&format!("plays {action}.")), "{out}");
    }
    assert!(parlour(&args, "swap:R★+B*\n").ok().contains("plays swap:red-star+blue-star."));
}

#[test]
fn computers_alone_repeat_a_game_for_a_seed() {
    let play =
        || parlour(&["play", "qwirkle", "easy", "easy", "random", "-o", "radius=3", "--seed", "4"], "").ok();
    let out = play();
    assert!(out.contains("Easy 1 v Easy 2 v Random") && out.contains(" scored "), "{out}");
    assert_eq!(out, play());
}

#[test]
fn the_menu_works_by_lines() {
    let home = Home::new();
    assert!(home.run(&[], "").ok().contains("3. Four-in-a-Row"));
    let out = home.run(&[], "9\n3\nesay\nhuman:Bo width=5\n3\n").ok();
    assert!(out.contains("did you mean 'easy'?") && out.contains("Player 1 v Bo"), "{out}");
    home.run(&[], "continue\n5\n").ok();
    assert_eq!(actions(&home), json!(["3", "5"]));
}

#[test]
fn replay_steps_both_ways_or_prints_everything() {
    let home = Home::new();
    home.run(&["play", "four", "--from", "4455667"], "").ok();
    let places = |input| {
        home.run(&["replay"], input)
            .ok()
            .lines()
            .filter_map(|line| line.split_once(" of 7."))
            .map(|(place, _)| place)
            .collect::<String>()
    };
    assert_eq!([places("\nnext\nback\nend\n99\nstart\n"), places("")], ["0121770", "01234567"]);
}

#[test]
fn mistakes_on_the_command_line_name_their_cause() {
    parlour(&["play", "four", "hrad"], "").refused(2, "did you mean 'hard'?");
    parlour(&["play", "four", "human", "easy", "easy"], "").refused(2, "has 2 seats, not 3");
    parlour(&["play", "four", "human:\x1b[2J"], "").refused(2, "control characters");
    parlour(&["play", "four", "--from", "48"], "").refused(1, "--from: action 2");
    parlour(&["play", "four", "bot:./no-such-program"], "").refused(1, "cannot start");
    parlour(&["resume"], "").refused(1, "no game has been played yet");
    parlour(&["resume", "7"], "").refused(1, "there is no game 7");
}

#[test]
fn a_damaged_store_is_reported_once_and_left_untouched_while_the_game_goes_on() {
    let home = Home::new();
    home.run(&["play", "four"], "4\n").ok();
    let is_store =
        |path: &std::path::PathBuf| std::fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"SQLite"));
    let file = home.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).find(is_store).unwrap();
    std::fs::write(&file, "not a database, but somebody's notes").unwrap();
    let finished = home.run(&["play", "four", "human", "human"], "4\n4\n5\n5\n6\n6\n7\n");
    assert_eq!(finished.err.matches("left untouched").count(), 1, "{}", finished.err);
    assert!(finished.ok().contains("Player 1 wins!"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "not a database, but somebody's notes");
}

#[cfg(unix)]
#[test]
fn only_a_program_that_the_user_named_is_ever_run() {
    let home = Home::new();
    let bot = "touch ran; while read line; do case $line in *turn*) echo 1;; esac; done";
    std::fs::write(home.path().join("left.sh"), bot).unwrap();
    let has_run = || std::fs::remove_file(home.path().join("ran")).is_ok();
    let play = ["play", "four", "human", "bot:sh left.sh", "--movetime", "60000"];
    assert!(home.run(&play, "4\n").ok().contains("left.sh plays 1.") && has_run());
    assert!(home.run(&["resume"], "4\n").ok().contains("left.sh plays 1.") && has_run());

    std::fs::write(home.path().join("game.json"), home.run(&["export"], "").ok()).unwrap();
    home.run(&["delete", "1"], "").ok();
    let from_file = home.run(&["resume", "game.json"], "7\n");
    assert!(from_file.err.contains("so medium plays for 'bot:sh left.sh'"), "{}", from_file.err);
    assert!(home.run(&["resume", "2"], "7\n").ok().contains("Medium plays") && !has_run());
}

#[cfg(unix)]
#[test]
fn a_program_that_breaks_the_rules_forfeits() {
    let out = parlour(
        &["play", "four", "bot:sh -c 'read a; read b; echo 8; read c'", "human", "--movetime", "60000"],
        "",
    )
    .ok();
    assert!(out.contains("Player 2 wins! sh forfeits"), "{out}");
}

#[test]
fn hints_are_given_unless_switched_off() {
    let args = ["play", "four", "--from", "445566", "--no-hints"];
    assert!(parlour(&args[..4], "hint\n").ok().contains("Hint: "));
    assert!(parlour(&args, "hint\n").ok().contains("Hints are off"));
}

#[test]
fn a_clock_is_read_as_people_write_it() {
    let shown = |clock| parlour(&["play", "four", "--clock", clock], "");
    for (clock, face) in
        [("10", "10:00"), (" 3M + 2s", "3:00"), ("90s/turn", "1:30"), ("2h", "2h00m"), ("3d", "3d00h")]
    {
        assert!(shown(clock).ok().contains(&format!("Clocks: Player 1 {face}\n")), "{clock}");
    }
    shown("soon").refused(2, "as in 10m");
    shown("0").refused(2, "needs some time");
    shown("99999999999999999d").refused(2, "up to 30 days");
}
