//! Sittings in the store: one set of terms, clocks that stand while no server runs, and deleting.

use parlour_sitting::{Command, Holder, NewSeat, NewTable, Person, Sitting, TimeControl};
use parlour_store::{Change, Saved, Store, StoreError, now};

use crate::support::{commanded, create, four, played, save};

const HOUR: u64 = 3_600_000;

fn person(name: &str) -> Person {
    Person::new(Holder::new(name))
}

/// A host and a guest have each moved, `ago`, and the host's clock of two hours has run since.
fn between_screens(ago: u64) -> Sitting {
    let mut new = NewTable::new("four", vec![NewSeat::Here { name: None }, NewSeat::Invited]);
    new.clock = Some(TimeControl::for_each_turn(2 * HOUR));
    let mut sitting = new.begin(&person("host"), 1, now() - ago).unwrap();
    let sit = Command::Sit { name: None, seat: None };
    for (who, command) in [("guest", sit), ("host", Command::act("4")), ("guest", Command::act("4"))] {
        let _ = sitting.apply(&person(who), command, now() - ago).unwrap();
    }
    sitting
}

fn store_new(store: &mut Store, sitting: Sitting) -> Saved {
    store.save_sitting(&Change::New { sitting, linked: true }).unwrap()
}

#[test]
fn a_conflict_fails_only_its_own_change() {
    let mut store = Store::in_memory().unwrap();
    let [first, second] = [(); 2].map(|()| store_new(&mut store, between_screens(0)).bookmark);
    let change = |bookmark| Change::Later { sitting: between_screens(0), bookmark };
    let results = store.save_sittings(&[change(first), change(first), change(second)]).unwrap();
    assert!(matches!(results[..], [Ok(_), Err(StoreError::Conflict(_)), Ok(_)]));
}

#[test]
fn a_list_follows_every_action_and_the_end_of_a_game_and_its_retraction() {
    let (mut store, host) = (Store::in_memory().unwrap(), person("host"));
    let mut sitting = four(&host.holders()[0], None, "44556");
    let [mut older, newer] = [(); 2].map(|()| create(&mut store, &sitting).unwrap());
    let (older_id, newer_id) = (older.id(), newer.id());
    let mut latest_after = |sitting: &Sitting| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        older = save(&mut store, older, sitting).unwrap();
        let first = store.table_ids(&host).unwrap().remove(0);
        let lists = [true, false].map(|running| store.tables_of(&host, running, 1).unwrap().pop());
        assert_eq!(first, lists[0].as_ref().unwrap().table_id);
        lists.map(|listed| listed.map(|listed| listed.summary.id))
    };
    sitting = played(sitting, "6");
    assert_eq!(latest_after(&sitting), [Some(older_id), None]);
    sitting = played(sitting, "7");
    assert_eq!(latest_after(&sitting), [Some(newer_id), Some(older_id)]);
    assert_eq!(latest_after(&commanded(sitting, Command::TakeBack)), [Some(older_id), None]);
}

#[test]
fn a_clock_is_charged_only_for_the_time_that_a_server_ran() {
    let mut store = Store::in_memory().unwrap();
    store.serve_until(now() - 4 * HOUR).unwrap();
    let id = store_new(&mut store, between_screens(5 * HOUR)).bookmark.id();
    let minutes_left = |deadline: u64| (deadline - now() + 30_000) / 60_000;
    assert_eq!(minutes_left(store.sitting(id).unwrap().sitting.deadline().unwrap()), 60);
    store.restart_clocks(now() - 4 * HOUR, now(), now() + HOUR).unwrap();
    assert_eq!(minutes_left(store.deadlines(1).unwrap()[0].1), 60);
}

#[test]
fn the_terminal_deletes_a_browsers_game_only_from_its_own_list_and_only_once_it_is_over() {
    let mut store = Store::in_memory().unwrap();
    let mut sitting = between_screens(0);
    let bookmark = store_new(&mut store, sitting.clone()).bookmark;
    assert!(store.delete(bookmark.id()).unwrap_err().to_string().contains("still playing"));
    let _ = sitting.apply(&person("guest"), Command::Resign { seat: None }, now()).unwrap();
    store.save_sitting(&Change::Later { sitting, bookmark }).unwrap();
    store.delete(bookmark.id()).unwrap();
    assert_eq!(
        (store.games(9).unwrap().len(), store.tables_of(&person("host"), false, 9).unwrap().len()),
        (0, 1)
    );
}
