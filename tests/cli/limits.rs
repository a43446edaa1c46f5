//! Input past a limit is refused, with the limit named, under a cap on memory.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::support::{Home, PARLOUR};

/// Runs a shell `script`, in which `parlour` may map 250 MB at most. Gives the exit code and all output.
fn capped(script: &str) -> (Option<i32>, String) {
    let home = Home::new();
    let script =
        format!("parlour() {{ (ulimit -v 250000; exec \"$PARLOUR\" \"$@\"); }}; exec 2>&1; {script}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(home.path());
    let output = shell.env("PARLOUR", PARLOUR).env("PARLOUR_HOME", home.path()).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stdout).into_owned())
}

#[track_caller]
fn assert_refused(script: &str, code: i32, cause: &str) {
    let (actual, output) = capped(script);
    assert!(
        actual == Some(code) && output.contains(cause) && output.len() < 2000,
        "{actual:?}: {output:.2000}"
    );
}

#[test]
fn an_endless_record_file_is_refused() {
    assert_refused("parlour export /dev/zero", 1, "16 MiB");
}

#[test]
fn a_record_with_too_many_actions_is_refused() {
    let actions = r#"yes '"1",' | head -n 4000000 | tr -d '\n'"#;
    let script = format!(
        r#"(echo '{{"version":1,"game":"four","actions":['; {actions}; echo '"1"]}}') > r; parlour export r"#
    );
    assert_refused(&script, 1, "200000 actions");
}

#[test]
fn a_deeply_nested_record_is_refused() {
    assert_refused(
        r#"(echo '{"version":1,"options":'; yes '[' | head -n 1000000) > r; parlour export r"#,
        1,
        "not a Parlour record",
    );
}

#[test]
fn an_overlong_line_is_refused() {
    for command in ["inspect four", "solve"] {
        let script = format!("head -c 6000000 /dev/zero | tr '\\0' 4 | parlour {command}");
        assert_refused(&script, 1, "the line is longer than");
    }
}

#[test]
fn an_overlong_name_is_refused() {
    assert_refused(
        &format!("parlour play four human:{} easy < /dev/null", "名".repeat(65)),
        2,
        "1 to 64 characters",
    );
}

#[test]
fn a_simulation_makes_do_with_the_threads_that_it_can_start() {
    let (code, output) =
        capped("MALLOC_ARENA_MAX=1 RUST_MIN_STACK=300000000 parlour simulate four --threads 64 --json");
    assert!(code == Some(0) && output.contains(r#""games":1000,"#), "{output}");
}
