//! No process is left behind, however a run ends.
#![cfg(unix)]

use std::process::{Child, Command};

use crate::programs::{AMPLE, arena_args, test_bot, wait_until};
use crate::support::Home;

/// Waits for the end of the bots and their children, of which there must have been `count`.
#[track_caller]
fn all_die(home: &Home, count: usize) {
    let pids = home.text_of("pids");
    assert_eq!(pids.split_whitespace().count(), count);
    for pid in pids.split_whitespace() {
        let state = || Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        wait_until(|| matches!(state().trim_ascii().first(), None | Some(b'Z')));
    }
}

fn start(home: &Home, manner: &str) -> Child {
    let bot = test_bot(manner);
    let args =
        arena_args("four --games 2 --threads 2 --save run --json --bot-time", &[AMPLE, &bot, "random"]);
    home.command(&args).spawn().unwrap()
}

#[test]
fn children_die_with_a_bot_that_finishes_or_forfeits() {
    for manner in ["plain with-child", "illegal with-child"] {
        let home = Home::new();
        assert!(start(&home, manner).wait_with_output().unwrap().status.success());
        all_die(&home, 4);
    }
}

#[test]
fn a_signal_kills_every_bot_and_counts_no_game_against_it() {
    for signal in ["-INT", "-TERM"] {
        let home = Home::new();
        let arena = start(&home, "stuck with-child");
        wait_until(|| home.text_of("pids").lines().count() == 2);
        let twin = start(&home, "stuck with-child").wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&twin.stderr).contains("another arena is playing this run"));
        assert!(Command::new("kill").args([signal, &arena.id().to_string()]).status().unwrap().success());
        let output = arena.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8_lossy(&output.stdout).contains(r#""games":0,"complete":false"#));
        all_die(&home, 4);
    }
}

#[test]
fn bots_see_the_end_of_their_input_if_parlour_is_killed() {
    let home = Home::new();
    let mut arena = start(&home, "silent");
    wait_until(|| home.text_of("asked").lines().count() == 2);
    arena.kill().unwrap();
    arena.wait().unwrap();
    wait_until(|| home.text_of("input-ended").lines().count() == 2);
}
