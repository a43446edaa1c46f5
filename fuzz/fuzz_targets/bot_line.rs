//! What an outside bot prints, after a byte for the game.
#![no_main]

use parlour_core::text::Lines;
use parlour_fuzz::{assert_fit_to_show, table_after};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [game, bytes @ ..] = input else { return };
    let mut table = table_after(*game, &[]);
    for line in Lines::with_limit(bytes, 2000).flatten() {
        let Some(seat) = table.to_move().seat() else { return };
        if let Err(refusal) = table.play(seat, parlour_arena::fuzzing::bot_reply(&line)) {
            assert_fit_to_show(&refusal);
        }
    }
});
