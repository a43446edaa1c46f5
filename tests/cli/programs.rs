//! Outside programs for the tests to seat.

use std::time::{Duration, Instant};

use crate::support::{Finished, Home};

/// Time that a well-behaved program cannot run out of, however busy the machine.
pub(crate) const AMPLE: &str = "120000";

pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The command that runs a Python script of this repository.
pub(crate) fn python(script: &str) -> String {
    format!("{PYTHON} \"{}/{script}\"", env!("CARGO_MANIFEST_DIR"))
}

/// The test bot as an opponent named `test`.
pub(crate) fn test_bot(manner: &str) -> String {
    format!("test=bot:{} {manner}", python("tests/cli/programs/bot.py"))
}

impl Home {
    /// Runs `parlour arena` with the words of `plain`, and then `more`, which may hold spaces.
    pub(crate) fn arena(&self, plain: &str, more: &[&str]) -> Finished {
        self.run(&arena_args(plain, more), "")
    }

    /// A file's text, or nothing if it is not there yet.
    pub(crate) fn text_of(&self, file: &str) -> String {
        std::fs::read_to_string(self.path().join(file)).unwrap_or_default()
    }
}

pub(crate) fn arena_args<'a>(plain: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    ["arena"].into_iter().chain(plain.split_whitespace()).chain(more.iter().copied()).collect()
}

/// A report with the one part taken out that differs when a run is repeated.
#[track_caller]
pub(crate) fn untimed(run: Finished) -> serde_json::Value {
    let mut report = run.json();
    report.as_object_mut().unwrap().remove("timing").unwrap();
    report
}

#[track_caller]
pub(crate) fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_mins(1), "the condition never came true");
        std::thread::sleep(Duration::from_millis(20));
    }
}
