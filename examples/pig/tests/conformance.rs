//! Pig passes the suite that every game passes, and works as a catalog entry.

use parlour_catalog::{AnyGame, Computer, Entry};
use parlour_core::conformance::Subject;
use parlour_core::{Game, Options, Seat, conformance_tests};
use parlour_pig::{OPPONENTS, Pig};

struct PigSubject;

impl Subject for PigSubject {
    type Game = Pig;
    const OPTION_SETS: &'static [&'static [&'static str]] = &[&[], &["target=10"]];

    fn conceivable(_state: &Pig) -> Vec<String> {
        (0..=7).map(|face| format!("roll:{face}")).chain(["again", "hold"].map(String::from)).collect()
    }

    fn check_invariants(state: &Pig) {
        assert!(Seat::all(2).all(|seat| state.score(seat) != 1), "a 1 never scores");
    }
}

conformance_tests!(PigSubject);

#[test]
fn a_catalog_entry_brings_mcts_with_it() {
    let game: &dyn AnyGame = &Entry::new(OPPONENTS);
    let mut table = game.table(&Options::default().with("target", 10), 1).unwrap();
    let mut computers = ["medium", "mcts"].map(|name| Computer::new(game.opponent(name).unwrap()));
    table.settle();
    while let Some(seat) = table.to_move().seat() {
        let action = computers[seat.index()].decide(&*table.view(Some(seat)), table.thinking(seat)).unwrap();
        table.play(seat, &action).unwrap();
    }
    assert!(table.scores().iter().any(|&score| score >= 10));
}
