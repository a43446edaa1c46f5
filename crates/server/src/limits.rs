//! The limits that only a server has. `docs/limits.md` lists them for users.

use std::time::Duration;

use crate::rate::Rate;

pub(crate) const REQUESTS_OF_AN_ADDRESS: Rate = Rate::each_second(1_000, 10_000, "requests");
pub(crate) const NEW_TABLES_OF_A_KEY: Rate = Rate::each_second(1, 100, "new tables");
pub(crate) const MESSAGES_OF_A_SOCKET: Rate = Rate::each_second(100, 1_000, "messages");
pub(crate) const CODES_TRIED_BY_AN_ADDRESS: Rate = Rate::each_minute(10, 10, "tries of a code");
pub(crate) const CODES_MADE_FOR_AN_ADDRESS: Rate = Rate::each_minute(60, 60, "new codes");

pub(crate) const HEAD_BYTES: usize = 64 << 10;
/// Of all files of Export everything that are being imported.
pub(crate) const UPLOADED_KIB: usize = 4 << 20;
pub(crate) const SOCKETS: usize = 10_000;
pub(crate) const CONNECTIONS: usize = 4_000;
/// For a table's watchers together, and for each of its players.
pub(crate) const SOCKETS_OF_A_KIND: usize = 100;
/// Messages that may wait for one slow client.
pub(crate) const BACKLOG: usize = 256;
pub(crate) const BACKLOG_BYTES: usize = 4 << 20;
/// The keys that one person has ever linked.
pub(crate) const DEVICES: usize = 200;
pub(crate) const PEOPLE: u32 = 200;
pub(crate) const PUSH_ENDPOINT_BYTES: usize = 2_048;
/// Notifications that are on their way at one time.
pub(crate) const PUSHES: usize = 16;
pub(crate) const LINK_CODE: Duration = Duration::from_mins(10);

/// For a request's head, its body, a socket's `hello`, and taking one message.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);
/// A socket is pinged after this much silence, and closed after twice as much.
pub(crate) const SILENCE: Duration = Duration::from_secs(20);
/// How late a promised sign of life may be before its player is shown as disconnected.
pub(crate) const LATENESS: Duration = Duration::from_secs(2);
/// How long a table stays in memory with nobody connected.
pub(crate) const LINGER: Duration = Duration::from_secs(1);
pub(crate) const SHUTDOWN: Duration = Duration::from_secs(3);

/// Computers that may keep their memory between actions.
pub(crate) const KEPT_COMPUTERS: usize = 32;
/// One person's reviews, and their other studies, that may be running or waiting.
pub(crate) const STUDIES: usize = 16;
