//! A backup is whole or absent, restores over anything, and is nobody else's to read.

use std::fs;

use serde_json::Value;

use crate::promises::home_with_version_1_database;
use crate::serve::Serving;
use crate::serve::client::Browser;
use crate::support::Home;

fn games(home: &Home) -> Value {
    home.run(&["games", "--json"], "").json()
}

fn play(home: &Home) {
    home.run(&["play", "four", "human", "human"], "4\n").ok();
}

fn names(home: &Home) -> Vec<String> {
    let files = fs::read_dir(home.path()).unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_backup_is_restored_over_the_log_of_a_crash_and_the_replaced_games_are_kept() {
    let home = Home::new();
    play(&home);
    let backed_up = games(&home);
    home.run(&["backup", "copy.db"], "").ok();
    let server = Serving::start(&home, &[]);
    let seats = serde_json::json!([{"kind": "here"}, {"kind": "here"}]);
    Browser::new(server.port).create(&serde_json::json!({"game": "qwirkle", "seats": seats}));
    home.run(&["restore", "copy.db"], "").refused(1, "is in use");
    let later = games(&home);
    drop(server);
    assert!(fs::metadata(home.path().join("parlour.db-wal")).unwrap().len() > 0, "the server was killed");

    assert!(home.run(&["restore", "copy.db"], "").err.contains("parlour.db.replaced-1"));
    assert_eq!(games(&home), backed_up);
    assert!(home.run(&["restore", "parlour.db.replaced-1"], "").err.contains("parlour.db.replaced-2"));
    assert_eq!(games(&home), later);
}

#[test]
fn only_a_sound_backup_is_restored_and_over_a_damaged_file_too() {
    let home = home_with_version_1_database();
    let file = |name: &str| home.path().join(name);
    let old = fs::read(file("parlour.db")).unwrap();
    home.run(&["backup", "copy.db"], "").ok();
    assert!(fs::read(file("parlour.db")).unwrap() == old, "a backup upgrades nothing");
    let (before, sound) = (games(&home), fs::read(file("copy.db")).unwrap());
    let mut scribbled = sound.clone();
    scribbled[8192..].fill(0xAB);
    for (bytes, cause) in [
        (&sound[..sound.len() / 2], "is damaged"),
        (&scribbled, "is damaged"),
        (b"{\"everything\": 1}", "is not Parlour's"),
        (b"", "nothing has been stored"),
    ] {
        fs::write(file("bad.db"), bytes).unwrap();
        home.run(&["restore", "bad.db"], "").refused(1, cause);
        home.run(&["backup", "--db", "bad.db", "none.db"], "").refused(1, cause);
    }
    home.run(&["restore", "absent.db"], "").refused(1, "nothing has been stored");
    assert_eq!(names(&home), ["bad.db", "copy.db", "parlour.db", "parlour.db-lock"]);
    assert_eq!(games(&home), before);

    fs::write(file("parlour.db"), scribbled).unwrap();
    home.run(&["restore", "copy.db"], "").ok();
    assert!(games(&home) == before && fs::read(file("copy.db")).unwrap() == sound);
}

#[test]
#[cfg(unix)]
fn names_that_mean_something_to_sqlite_are_files_like_any_other() {
    let home = Home::new();
    play(&home);
    for name in [":memory:", "file:x", "file:x?mode=memory"] {
        home.run(&["backup", name], "").ok();
        let other = Home::new();
        other.run(&["restore", "--db", name, home.path().join(name).to_str().unwrap()], "").ok();
        other.run(&["restore", name], "").ok();
        assert_eq!(games(&other), games(&home));
    }
}

#[test]
#[cfg(unix)]
fn a_backup_that_is_cut_off_leaves_nothing_under_its_name() {
    let home = Home::new();
    play(&home);
    // The system kills a program whose file grows past this many blocks.
    let script = r#"ulimit -f 70; exec "$0" backup copy.db"#;
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script, crate::support::PARLOUR])
        .current_dir(home.path())
        .env("PARLOUR_HOME", home.path());
    assert!(!shell.output().unwrap().status.success());
    assert!(
        names(&home).iter().any(|name| name.contains("partial")) && !home.path().join("copy.db").exists()
    );
    home.run(&["backup", "copy.db"], "").ok();
}

#[test]
#[cfg(unix)]
fn all_that_holds_a_hand_is_for_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let (new, old) = (Home::new(), home_with_version_1_database());
    fs::set_permissions(old.path().join("parlour.db"), fs::Permissions::from_mode(0o644)).unwrap();
    for home in [new, old] {
        let _server = Serving::start(&home, &[]);
        home.run(&["play", "qwirkle", "human", "human"], "").ok();
        home.run(&["backup", "copy.db"], "").ok();
        let exported = fs::File::create(home.path().join("game.json")).unwrap();
        assert!(home.command(&["export"]).stdout(exported).output().unwrap().status.success());
        for name in ["parlour.db", "parlour.db-wal", "parlour.db-shm", "copy.db", "game.json"] {
            let mode = fs::metadata(home.path().join(name)).unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600, "{name}");
        }
    }
}
