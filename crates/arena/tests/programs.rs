//! Programs seated at a table of somebody else's.
#![cfg(unix)]

use std::time::Duration;

use parlour_arena::opponent;
use parlour_catalog::Computer;
use parlour_core::{Options, Seat, Stop};

#[test]
fn a_question_that_is_called_off_leaves_no_stale_reply() {
    let table = parlour_catalog::game("four").unwrap().table(&Options::default(), 0).unwrap();
    // It holds back its first answer until this file exists.
    let folder = tempfile::tempdir().unwrap();
    let signal = folder.path().join("stopped");
    let script = "read start; read turn; until [ -e \"$0\" ]; do sleep 0.01; done; echo 5; read turn; echo 6";
    let bot = opponent(&format!("bot:sh -c '{script}' '{}'", signal.display()), &*table, Seat::FIRST, None);
    let mut computer = Computer::new(bot.unwrap()).with_movetime(Some(Duration::from_mins(2)));
    let (view, thinking, stop) =
        (table.view(Some(Seat::FIRST)), table.thinking(Seat::FIRST), Stop::default());
    stop.raise();
    assert_eq!(computer.decide(&*view, thinking.clone().stopped_by(&stop)).unwrap(), "1");
    std::fs::write(signal, "").unwrap();
    assert_eq!(computer.decide(&*view, thinking).unwrap(), "6");
}
