//! What the commands may do with a stored game, and with a data folder that is not theirs to write.

use crate::programs::python;
use crate::support::Home;

#[test]
fn the_coach_keeps_to_the_rules_of_a_running_game() {
    let home = Home::new();
    home.run(&["play", "four", "human", "human", "--no-hints"], "4\n4\n").ok();
    home.run(&["hint"], "").refused(1, "hints are off");
    home.run(&["review"], "").refused(1, "once it is over");
    home.run(&["play", "qwirkle", "human", "human"], "").ok();
    home.run(&["hint"], "").refused(1, "somebody else's tiles");
    assert!(home.run(&["export"], "").err.contains("shows every hand"));
    home.run(&["review", "fuor"], "").refused(1, "did you mean 'four'");
}

#[test]
fn only_a_game_played_from_its_start_counts_in_the_record() {
    let home = Home::new();
    home.run(&["play", "four", "easy", "--from", "121212"], "1\n").ok();
    std::fs::write(home.path().join("won.json"), home.run(&["export"], "").ok()).unwrap();
    home.run(&["resume", "won.json"], "").ok();
    assert_eq!(home.run(&["record", "--json"], "").json()["standings"], serde_json::json!([]));
    home.run(&["play", "four", "easy"], "random\n".repeat(21)).ok();
    assert_eq!(home.run(&["record", "--json"], "").json()["standings"][0]["level"], "easy");
}

#[test]
fn a_record_file_goes_on_as_the_stored_game_that_it_is_a_copy_of() {
    let (home, away) = (Home::new(), Home::new());
    let hand_over = |from: &Home, to: &Home, moves: &str| {
        std::fs::write(to.path().join("game.json"), from.run(&["export"], "").ok()).unwrap();
        to.run(&["resume", "game.json"], moves).ok();
        to.run(&["games", "--json"], "").json().as_array().unwrap().len()
    };
    home.run(&["play", "four", "human", "human"], "4\n").ok();
    assert_eq!(
        [hand_over(&home, &away, ""), hand_over(&home, &away, "5\n"), hand_over(&away, &home, "6\n")],
        [1; 3]
    );
    assert_eq!(home.run(&["export", "1"], "").json()["actions"], serde_json::json!(["4", "5", "6"]));
    assert_eq!(hand_over(&away, &home, "7\n"), 2, "an earlier point is played on beside it");
}

#[test]
fn a_seed_repeats_random_play_and_the_game_after_a_reset() {
    let play =
        || Home::new().run(&["play", "chickapig", "easy", "--seed", "5"], "random\nreset\n".repeat(6)).ok();
    assert_eq!(play(), play());
}

#[test]
fn a_hint_from_the_command_line_makes_a_helped_game() {
    let home = Home::new();
    home.run(&["play", "four", "easy", "-o", "width=5", "-o", "height=4"], "3\n").ok();
    assert!(home.run(&["games"], "").ok().ends_with("your turn\n"));
    home.run(&["hint"], "").ok();
    assert!(home.run(&["games"], "").ok().ends_with("your turn, helped\n"));
}

#[test]
fn your_turns_are_listed_first_and_json_keeps_the_latest_first() {
    let home = Home::new();
    home.run(&["play", "four", "easy"], "4\n").ok();
    home.run(&["play", "four", "--from", "4455667"], "").ok();
    assert!(home.run(&["games", "--limit", "1"], "").ok().ends_with("your turn\n"));
    let games = home.run(&["games", "--json"], "").json();
    assert_eq!([&games[0]["your_turn"], &games[1]["your_turn"]], [false, true]);
}

#[test]
fn a_deleted_game_is_still_in_a_backup_and_in_the_record() {
    let (home, restored) = (Home::new(), Home::new());
    let copy = restored.path().join("parlour.db");
    let backup = ["backup", copy.to_str().unwrap()];
    home.run(&backup, "").refused(1, "nothing has been stored");
    home.run(&["play", "four", "easy"], "4\nresign\nyes\n").ok();
    home.run(&backup, "").ok();
    home.run(&backup, "").refused(1, "cannot write to");
    home.run(&["delete", "1"], "").ok();
    home.run(&["delete", "1"], "").refused(1, "there is no game 1");
    assert_eq!(home.run(&["record", "--json"], "").json()["standings"][0]["losses"], 1);
    assert!(restored.run(&["games"], "").ok().contains("Easy won"));
}

#[test]
fn options_are_refused_where_they_would_do_nothing() {
    for command in ["games", "resume", "puzzle", "hint"] {
        Home::new().run(&[command, "-o", "width=9"], "").refused(2, "options");
    }
}

#[test]
fn a_game_with_a_program_resumes_only_where_the_program_was_named() {
    let home = Home::new();
    let bot = format!("bot:{}", python("bots/starter.py"));
    home.run(&["play", "four", "human", &bot, "--movetime", "60000"], "4\n").ok();
    let elsewhere = Home::new();
    let output = home.command(&["resume"]).current_dir(elsewhere.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("resume it from"));
    assert!(home.run(&["resume"], "4\n").ok().contains("starter.py plays"));
}

#[test]
#[cfg(unix)]
fn a_read_only_folder_can_be_read_and_played_beside() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let home = Home::new();
    home.run(&["play", "four", "human:Left", "human:Right", "--from", "4455667"], "").ok();
    let (program, database) = (home.path().join("parlour"), home.path().join("parlour.db"));
    // Another user may not reach the build folder. A child copies it, so no thread here holds it open to write.
    assert!(
        std::process::Command::new("cp")
            .arg(crate::support::PARLOUR)
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let before = fs::read(&database).unwrap();
    let run = |mode: u32, args: &[&str]| {
        fs::set_permissions(home.path(), Permissions::from_mode(mode)).unwrap();
        let mut command = std::process::Command::new(&program);
        if fs::metadata(home.path()).unwrap().uid() == 0 {
            std::os::unix::fs::chown(&database, Some(NOBODY), None).unwrap();
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command.args(args).env("PARLOUR_HOME", home.path()).output().unwrap();
        fs::set_permissions(home.path(), Permissions::from_mode(0o700)).unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(run(0o555, &["games"]).contains("Left won"));
    let game = run(0o555, &["play", "four", "easy", "easy"]);
    assert!(game.contains("nothing is being saved") && game.contains(" plays "), "{game}");
    assert!(fs::read(&database).unwrap() == before, "the file was changed");
}
