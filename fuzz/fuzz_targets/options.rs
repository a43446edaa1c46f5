//! `-o` options, one a line, for every game.
#![no_main]

use parlour_core::{Options, Rng};
use parlour_fuzz::{assert_fit_to_show, assert_round_trip};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in parlour_catalog::games() {
        match Options::parse(text.lines()).and_then(|options| game.table(&options, 1)) {
            Ok(table) => {
                assert_round_trip(&*table);
                assert_eq!(table.simulate(1, &mut Rng::new(1)).outcomes.games(), 1);
            }
            Err(refusal) => assert_fit_to_show(&refusal),
        }
    }
});
