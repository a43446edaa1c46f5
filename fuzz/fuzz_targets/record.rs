//! A record file. Start from real ones: `cp tests/fixtures/v1/*.json fuzz/corpus/record`.
#![no_main]

use parlour_core::Record;
use parlour_fuzz::{assert_fit_to_show, assert_round_trip};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Record::read(bytes).map(|record| parlour_catalog::replay(&record)) {
        Ok(Ok(table)) => assert_round_trip(&*table),
        Ok(Err(refusal)) => assert_fit_to_show(&refusal),
        Err(refusal) => assert_fit_to_show(&refusal),
    }
});
