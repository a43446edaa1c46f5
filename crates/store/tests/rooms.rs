//! What the server keeps beside a game.

use std::sync::Arc;

use parlour_catalog::AnyTable;
use parlour_core::{Options, Participant};
use parlour_store::{Bookmark, RoomChange, Store, StoreError};

fn table_after(moves: &str) -> Arc<dyn AnyTable> {
    let mut table = parlour_catalog::game("four").unwrap().table(&Options::default(), 1).unwrap();
    table.apply_all(moves).unwrap();
    table.into()
}

fn players() -> Vec<Participant> {
    vec![Participant::person("Ann"), Participant::person("Bob")]
}

fn creation(code: &str, member: &str) -> RoomChange {
    RoomChange::create(code, table_after(""), "new".to_owned()).seating(players(), vec![member.to_owned()])
}

fn create(store: &mut Store, code: &str, member: &str) -> Bookmark {
    store.save_rooms(&[creation(code, member)]).unwrap().remove(0).unwrap()
}

#[test]
fn a_conflict_fails_only_its_own_change() {
    let mut store = Store::in_memory().unwrap();
    let (first, second) = (create(&mut store, "a", "ann"), create(&mut store, "b", "bob"));
    let change = |bookmark, moves: &str| RoomChange::update(bookmark, table_after(moves), moves.to_owned());
    let results = store.save_rooms(&[change(first, "1"), change(first, "2"), change(second, "3")]).unwrap();
    assert!(matches!(results[..], [Ok(_), Err(StoreError::Conflict(_)), Ok(_)]));
    assert!(!store.is_current(&first).unwrap() && store.is_current(results[0].as_ref().unwrap()).unwrap());
    for (code, moves) in [("a", "1"), ("b", "3")] {
        let room = store.room(code).unwrap().unwrap();
        assert_eq!(room.state.as_deref(), Some(moves));
        assert_eq!(store.record(room.summary.id).unwrap().actions, [moves]);
    }
}

#[test]
fn any_other_error_stores_nothing_of_the_batch() {
    let mut store = Store::in_memory().unwrap();
    assert!(store.save_rooms(&[creation("same", "ann"), creation("same", "bob")]).is_err());
    assert_eq!(store.games(10).unwrap(), []);
}

#[test]
fn a_list_holds_only_a_members_games_or_only_the_terminals() {
    let mut store = Store::in_memory().unwrap();
    let (anns, _) = (create(&mut store, "a", "ann"), create(&mut store, "b", "bob"));
    let terminals = store.create(&*table_after(""), &players()).unwrap();
    store.save_rooms(&[RoomChange::update(terminals, table_after("4"), "resumed".to_owned())]).unwrap();
    let ids = |rooms: Vec<parlour_store::Room>| rooms.iter().map(|room| room.summary.id).collect::<Vec<_>>();
    assert_eq!(ids(store.rooms_of("ann", 10).unwrap()), [anns.id()]);
    assert_eq!(ids(store.terminal_rooms(10).unwrap()), [terminals.id()]);
    assert_eq!(store.terminal_room(anns.id()).unwrap(), None);
}
