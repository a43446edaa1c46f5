//! Nothing stored is lost, whatever happens to the file or whoever else is using it.

use std::fs;
use std::path::{Path, PathBuf};

use parlour_sitting::{Command, Holder};
use parlour_store::{Bookmark, Store, StoreError};
use rusqlite::Connection;
use rusqlite::config::DbConfig;
use tempfile::TempDir;

use crate::support::{commanded, create, four, played, save};

fn scratch_file() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("parlour.db");
    (folder, path)
}

fn store_a_game(path: &Path) -> Result<Bookmark, StoreError> {
    create(&mut Store::open(path)?, &four(&Holder::owner(), Some("easy"), "44"))
}

#[test]
fn a_game_reads_back_whole_after_moves_takebacks_and_a_resignation() {
    let (_folder, path) = scratch_file();
    let (mut store, sitting) = (Store::open(&path).unwrap(), four(&Holder::owner(), Some("easy"), "4455"));
    let bookmark = create(&mut store, &sitting).unwrap();
    let sitting =
        commanded(played(commanded(sitting, Command::TakeBack), "12"), Command::Resign { seat: None });
    save(&mut store, bookmark, &sitting).unwrap();

    let mut other_copy = Store::open(&path).unwrap();
    let loaded = other_copy.sitting(bookmark.id()).unwrap().sitting;
    assert_eq!((loaded.record(), loaded.terms()), (sitting.record(), sitting.terms()));
    assert_eq!(other_copy.games(10).unwrap()[0].winners, sitting.table().winners());
}

#[test]
fn two_copies_of_one_game_cannot_overwrite_each_other() {
    let (_folder, path) = scratch_file();
    let id = store_a_game(&path).unwrap().id();
    let (mut one, mut other) = (Store::open(&path).unwrap(), Store::open(&path).unwrap());
    let (first, second) = (one.sitting(id).unwrap(), other.sitting(id).unwrap());
    save(&mut one, first.bookmark, &played(first.sitting, "1")).unwrap();
    assert!(matches!(
        save(&mut other, second.bookmark, &played(second.sitting, "7")),
        Err(StoreError::Conflict(_))
    ));
    assert_eq!(other.record(id).unwrap().actions, ["4", "4", "1"]);
}

#[test]
fn copies_that_start_together_all_keep_their_games() {
    let (_folder, path) = scratch_file();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| store_a_game(&path).unwrap());
        }
    });
    assert_eq!(Store::open(&path).unwrap().games(10).unwrap().len(), 4);
}

#[test]
fn reading_makes_no_file_and_sees_one_that_is_made_later() {
    let (_folder, path) = scratch_file();
    let mut early = Store::open(&path).unwrap();
    assert_eq!(early.games(10).unwrap(), []);
    assert!(!path.exists());
    store_a_game(&path).unwrap();
    assert_eq!(early.games(10).unwrap().len(), 1);
}

#[test]
fn a_damaged_foreign_or_newer_file_is_reported_and_left_untouched() {
    fn run_sql(path: &Path, sql: &str) {
        Connection::open(path).unwrap().execute_batch(sql).unwrap();
    }
    fn edit(path: &Path, change: impl Fn(&mut Vec<u8>)) {
        let mut bytes = fs::read(path).unwrap();
        change(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
    type Harm = fn(&Path);
    let cases: [(Harm, &str); 5] = [
        (|path| fs::write(path, "a shopping list, and no database at all").unwrap(), "is damaged"),
        (|path| edit(path, |bytes| bytes.truncate(bytes.len() / 2)), "is damaged"),
        (|path| edit(path, |bytes| bytes[8192..].fill(0xAB)), "is damaged"),
        (|path| run_sql(path, "PRAGMA application_id = 7"), "another program's database"),
        (|path| run_sql(path, "PRAGMA user_version = 99"), "format version 99, from a newer Parlour"),
    ];
    for (harm, cause) in cases {
        let (_folder, path) = scratch_file();
        store_a_game(&path).unwrap();
        harm(&path);
        let before = fs::read(&path).unwrap();
        let message = store_a_game(&path).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert!(fs::read(&path).unwrap() == before, "the file was changed: {message}");
    }
}

#[test]
fn a_locked_file_is_reported_and_the_next_save_catches_up() {
    let (_folder, path) = scratch_file();
    let (mut store, sitting) = (Store::open(&path).unwrap(), four(&Holder::owner(), None, ""));
    let bookmark = create(&mut store, &sitting).unwrap();
    let holder = Connection::open(&path).unwrap();
    holder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let sitting = played(sitting, "1");
    assert!(matches!(save(&mut store, bookmark, &sitting), Err(StoreError::Locked(_))));

    drop(holder);
    save(&mut store, bookmark, &played(sitting, "2")).unwrap();
    assert_eq!(store.record(bookmark.id()).unwrap().actions, ["1", "2"]);
}

#[test]
fn a_folder_that_cannot_be_made_is_reported() {
    let (_folder, path) = scratch_file();
    fs::write(&path, "").unwrap();
    assert!(matches!(store_a_game(&path.join("parlour.db")), Err(StoreError::Unwritable { .. })));
}

#[test]
fn settings_are_remembered() {
    let (_folder, path) = scratch_file();
    for colour in ["red", "teal"] {
        Store::open(&path).unwrap().set_setting("colour", colour).unwrap();
        assert_eq!(Store::open(&path).unwrap().setting("colour").unwrap().as_deref(), Some(colour));
    }
}

#[test]
fn a_newer_file_keeps_the_log_that_a_crash_left() {
    let (_folder, path) = scratch_file();
    store_a_game(&path).unwrap();
    let crashed = Connection::open(&path).unwrap();
    crashed.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    crashed.execute_batch("PRAGMA user_version = 99").unwrap();
    drop(crashed);
    let files = || [&path, &path.with_extension("db-wal")].map(|file| fs::read(file).unwrap());
    let before = files();
    assert!(matches!(store_a_game(&path), Err(StoreError::Newer { .. })));
    assert!(files() == before, "a file was changed");
}

#[test]
fn one_damaged_game_hides_no_other() {
    let (_folder, path) = scratch_file();
    let [damaged, sound] = [(); 2].map(|()| store_a_game(&path).unwrap().id());
    Connection::open(&path).unwrap().execute_batch("UPDATE games SET players = '[{' WHERE id = 1").unwrap();
    let mut store = Store::open(&path).unwrap();
    assert_eq!(store.games(10).unwrap().len(), 2);
    assert!(store.record(damaged).unwrap_err().to_string().starts_with("game 1 is damaged"));
    assert_eq!(store.record(sound).unwrap().actions, ["4", "4"]);
}
