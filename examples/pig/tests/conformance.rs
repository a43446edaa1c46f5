//! Pig passes the suite that every game passes.

use parlour_core::conformance::Subject;
use parlour_core::{Game, Seat, conformance_tests};
use parlour_pig::Pig;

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
