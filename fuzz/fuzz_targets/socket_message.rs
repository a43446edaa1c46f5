//! A message from a browser's socket.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(refusal) = parlour_server::fuzz_socket_message(text) {
        parlour_fuzz::assert_fit_to_show(&refusal);
    }
});
