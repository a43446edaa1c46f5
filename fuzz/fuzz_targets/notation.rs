//! One action's text, in any position: a byte for the game, bytes for earlier choices, a line end, the text.
#![no_main]

use parlour_fuzz::{assert_fit_to_show, assert_round_trip, table_after};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let (Some([game, choices @ ..]), Some(text)) = (parts.next(), parts.next()) else { return };
    let mut table = table_after(*game, choices);
    match table.apply(&String::from_utf8_lossy(text)) {
        Ok(()) => assert_round_trip(&*table),
        Err(refusal) => assert_fit_to_show(&refusal),
    }
});
