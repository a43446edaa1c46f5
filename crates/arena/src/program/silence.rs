//! Why a bot's reply did not come.

use std::time::{Duration, Instant};

use parlour_core::Stop;
use parlour_core::text::excerpt;

use super::process::Process;

/// How long each step of a diagnosis waits.
const PATIENCE: Duration = Duration::from_secs(2);

/// Tells a slow bot from one whose reply is stuck in a buffer, which comes out when its input ends.
pub(super) fn diagnose(
    process: &mut Process,
    deadline: Instant,
    stop: &Stop,
    is_reply: impl Fn(&str) -> bool,
) -> String {
    let next_reply = |process: &mut Process| {
        let patience = process.now() + PATIENCE;
        std::iter::from_fn(|| process.receive(patience, stop).ok().flatten()).find(|line| is_reply(line))
    };
    if next_reply(process).is_some() {
        return format!("it is too slow: the reply came {} ms late", (process.now() - deadline).as_millis());
    }
    process.close_input();
    match next_reply(process) {
        Some(line) => format!(
            "its reply '{}' came only when its input was closed, so it was not flushed. Flush after every \
             reply, as in Python's print(action, flush=True), and read the input one line at a time",
            excerpt(line.trim())
        ),
        None => "it hangs, or it does not print and flush one line for each \"turn\" message".to_owned(),
    }
}
