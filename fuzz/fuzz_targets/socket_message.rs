//! A message from a browser's socket.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(unreadable) = parlour_api::Incoming::parse(text) {
        parlour_fuzz::assert_fit_to_show(&unreadable.problem.to_string());
    }
});
