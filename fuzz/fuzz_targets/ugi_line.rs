//! A UGI line, in either direction.
#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| {
    parlour_arena::fuzzing::ugi_line(line);
});
