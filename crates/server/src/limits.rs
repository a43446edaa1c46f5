//! Every limit of the server. `docs/limits.md` lists them for users.

use std::time::Duration;

use crate::rate::Rate;

pub(crate) const MESSAGE_BYTES: usize = 4 << 10;
pub(crate) const BODY_BYTES: usize = 1 << 20;
pub(crate) const COMMAND_ID_CHARS: usize = 40;
/// The actions with which a table may start.
pub(crate) const STARTING_ACTIONS: usize = 20_000;

pub(crate) const REQUESTS_OF_AN_ADDRESS: Rate = Rate { per_second: 1_000, burst: 10_000 };
pub(crate) const NEW_TABLES_OF_A_KEY: Rate = Rate { per_second: 1, burst: 100 };
pub(crate) const MESSAGES_OF_A_SOCKET: Rate = Rate { per_second: 100, burst: 1_000 };

pub(crate) const OPEN_TABLES: usize = 10_000;
pub(crate) const SOCKETS: usize = 10_000;
pub(crate) const CONNECTIONS: usize = 4_000;
/// For a table's watchers together, and for each of its players.
pub(crate) const SOCKETS_OF_A_KIND: usize = 100;
/// Messages that may wait for one slow client.
pub(crate) const BACKLOG: usize = 256;
pub(crate) const BACKLOG_BYTES: usize = 4 << 20;
pub(crate) const LISTED_TABLES: u32 = 200;

/// For a request's head, its body, a socket's `hello`, and taking one message.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);
/// A socket is pinged after this much silence, and closed after twice as much.
pub(crate) const SILENCE: Duration = Duration::from_secs(20);
/// How long a table stays in memory with nobody connected.
pub(crate) const LINGER: Duration = Duration::from_secs(10);
pub(crate) const SHUTDOWN: Duration = Duration::from_secs(3);

pub(crate) const PACE_MS: u64 = 10_000;
pub(crate) const CLOCK_MS: u64 = 24 * 3_600_000;

/// For one action of a computer, after which it plays the best that it has found.
pub(crate) const THINKING: Duration = Duration::from_secs(10);
pub(crate) const ANALYSIS: Duration = Duration::from_secs(5);
pub(crate) const REVIEW: Duration = Duration::from_mins(2);
/// Computers that may keep their memory between actions.
pub(crate) const KEPT_COMPUTERS: usize = 32;
/// Requests for one kind of study, such as reviews, that may be running or waiting.
pub(crate) const STUDIES: usize = 16;
pub(crate) const SIMULATED_GAMES: u64 = 1_000_000;
