//! The limits of the routes and messages. `docs/limits.md` lists them for users.

use std::time::Duration;

use parlour_core::Record;

use crate::problem::{Code, Problem};

/// One message of a socket.
pub const MESSAGE_BYTES: usize = 4 << 10;
const BODY_BYTES: usize = 1 << 20;
pub(crate) const COMMAND_ID_CHARS: usize = 40;
/// The running tables in a list, and the least number in all, unless more are asked for.
pub const LISTED_TABLES: u32 = 200;
pub(crate) const MOST_LISTED_TABLES: u32 = 20_000;
/// The file of Export everything.
pub const EVERYTHING_BYTES: usize = 1 << 30;
/// All in that file that is not a game.
pub(crate) const PROGRESS_BYTES: u64 = 64 << 20;
/// One result in that file, or one page of its notebook.
pub(crate) const NOTE_BYTES: usize = 64 << 10;
pub(crate) const IMPORTED_GAMES: usize = 1_000_000;
pub(crate) const SIMULATED_GAMES: u64 = 1_000_000;

/// For any one piece of [work](crate::Work) but a review, after which it gives the best that it has found.
pub const THINKING: Duration = Duration::from_secs(10);
pub(crate) const ANALYSIS: Duration = Duration::from_secs(5);
/// For a review.
pub const REVIEW: Duration = Duration::from_mins(2);

/// The largest body that a request for `path` may have.
pub fn body_bytes(path: &str) -> usize {
    match path {
        "/api/import" => Record::MAX_BYTES,
        "/api/notebook" => NOTE_BYTES,
        _ => BODY_BYTES,
    }
}

/// The refusal of a larger one.
pub fn body_too_large(path: &str) -> Problem {
    let bytes = body_bytes(path);
    let (size, unit) = if bytes >> 20 > 0 { (bytes >> 20, "MiB") } else { (bytes >> 10, "KiB") };
    Code::TooLarge.because(format_args!("this request may have up to {size} {unit}"))
}
