//! Games to store.

use parlour_core::{Options, Participant, Seat};
use parlour_sitting::{Command, Holder, Person, Sitting};
use parlour_store::{Bookmark, Change, Store, StoreError, now};

/// Four-in-a-Row at `host`'s screen, against a computer or else a friend.
pub(crate) fn four(host: &Holder, opponent: Option<&str>, moves: &str) -> Sitting {
    let table = parlour_catalog::game("four").unwrap().table(&Options::default(), u64::MAX).unwrap();
    let other =
        opponent.map_or_else(|| Participant::person("Friend"), |name| Participant::computer("It", name));
    let players = vec![Participant::person("'); DROP TABLE games; -- 名"), other];
    played(Sitting::at_one_screen(table, players, host, Default::default(), now()).unwrap(), moves)
}

/// Each character of `moves` is a column.
pub(crate) fn played(mut sitting: Sitting, moves: &str) -> Sitting {
    for column in moves.chars().map(String::from) {
        if sitting.mover() == Some(Seat::SECOND) && sitting.computer_to_move().is_some() {
            sitting.play_for_computer(Ok(column), now());
        } else {
            sitting = commanded(sitting, Command::act(column));
        }
    }
    sitting
}

pub(crate) fn commanded(mut sitting: Sitting, command: Command) -> Sitting {
    let host = Person::new(sitting.terms().host().clone());
    let _ = sitting.apply(&host, command, now()).unwrap();
    sitting
}

pub(crate) fn create(store: &mut Store, sitting: &Sitting) -> Result<Bookmark, StoreError> {
    Ok(store.save_sitting(&Change::New { sitting: sitting.clone(), linked: false })?.bookmark)
}

pub(crate) fn save(store: &mut Store, bookmark: Bookmark, sitting: &Sitting) -> Result<Bookmark, StoreError> {
    Ok(store.save_sitting(&Change::Later { sitting: sitting.clone(), bookmark })?.bookmark)
}
