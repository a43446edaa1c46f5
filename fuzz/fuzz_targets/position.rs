//! Lines of actions, as `inspect`, `solve` and `--from` read them, after a byte for the game.
#![no_main]

use parlour_core::text::Lines;
use parlour_fuzz::{assert_fit_to_show, assert_round_trip, table_after};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [game, bytes @ ..] = input else { return };
    let mut table = table_after(*game, &[]);
    for line in Lines::with_limit(bytes, 2000).flatten() {
        table.rewind(0);
        if let Err(refusal) = table.apply_all(&line) {
            assert_fit_to_show(&refusal);
        }
    }
    assert_round_trip(&*table);
});
