//! What a program writes to standard error: the end of it is kept, and added to a log of bounded size.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use parlour_core::text::{self, printable};

const MAX_PER_GAME: usize = 64 << 10;
const MAX_LOG: u64 = 4 << 20;
const MAX_QUOTED: usize = 200;
/// A process that has left its group may hold the pipe open for ever.
const DRAIN_TIME: Duration = Duration::from_secs(1);

/// The file that a program's standard error is added to, and the heading to put above it.
#[derive(Clone)]
pub(crate) struct Log {
    pub(crate) file: PathBuf,
    pub(crate) heading: String,
}

#[derive(Default)]
struct Tail {
    bytes: VecDeque<u8>,
    dropped: usize,
}

impl Tail {
    fn text(&mut self) -> String {
        let bytes = self.bytes.make_contiguous();
        let text = text::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
        match self.dropped {
            0 => text,
            dropped => format!("[{dropped} earlier bytes were dropped]\n{text}"),
        }
    }
}

struct SharedTail(Arc<Mutex<Tail>>);

impl SharedTail {
    fn lock(&self) -> MutexGuard<'_, Tail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for SharedTail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut tail = self.lock();
        tail.bytes.extend(bytes);
        let excess = tail.bytes.len().saturating_sub(MAX_PER_GAME);
        tail.bytes.drain(..excess);
        tail.dropped += excess;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct Errors {
    tail: SharedTail,
    /// Disconnects when the stream has ended.
    reading: Receiver<()>,
}

impl Errors {
    pub(super) fn collect(mut stream: impl Read + Send + 'static) -> io::Result<Self> {
        let tail = SharedTail(Arc::default());
        let mut sink = SharedTail(Arc::clone(&tail.0));
        let (alive, reading) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let _ = io::copy(&mut stream, &mut sink);
            drop(alive);
        })?;
        Ok(Self { tail, reading })
    }

    /// Waits for the last of the text, once the program is gone.
    pub(super) fn drain(&self) {
        let _ = self.reading.recv_timeout(DRAIN_TIME);
    }

    /// The last line, which is where most languages name the error.
    pub(super) fn last_line(&self) -> Option<String> {
        self.drain();
        let text = self.tail.lock().text();
        let line = text.lines().map(str::trim).rfind(|line| !line.is_empty())?;
        Some(printable(&line.chars().take(MAX_QUOTED).collect::<String>()))
    }

    /// Moves the text so far to `log`, unless there is none or the log is full.
    pub(super) fn move_to(&self, Log { file: log, heading }: &Log) -> io::Result<()> {
        let text = std::mem::take(&mut *self.tail.lock()).text();
        let size = fs::metadata(log).map_or(0, |file| file.len());
        if text.is_empty() || size >= MAX_LOG {
            return Ok(());
        }
        let mut entry = format!("--- {heading} ---\n");
        entry.extend(text.lines().map(|line| printable(&line.replace('\t', "    ")) + "\n"));
        if size + entry.len() as u64 >= MAX_LOG {
            entry += "--- the log is full ---\n";
        }
        log.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().create(true).append(true).open(log)?.write_all(entry.as_bytes())
    }
}

/// Makes room in a log that has stopped growing.
pub(crate) fn empty_if_full(log: &Path) {
    if fs::metadata(log).is_ok_and(|file| file.len() >= MAX_LOG) {
        let _ = fs::remove_file(log);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_flood_is_kept_and_the_log_stops_growing() {
        let flood = || {
            let errors =
                Errors::collect(io::repeat(b'x').take(1 << 20).chain(&b"\nlast \x1b[2J\n"[..])).unwrap();
            let _ = errors.reading.recv();
            errors
        };
        assert_eq!(flood().last_line().unwrap(), "last \\u{1b}[2J");
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("bot.log");
        let add =
            |heading: &str| flood().move_to(&Log { file: log.clone(), heading: heading.to_owned() }).unwrap();
        fs::write(&log, vec![b'.'; MAX_LOG as usize - 100_000]).unwrap();
        for _ in 0..5 {
            add("game");
        }
        let text = fs::read_to_string(&log).unwrap();
        assert_eq!(text.matches("--- game ---").count(), 2);
        assert!(text.ends_with("--- the log is full ---\n"));
        empty_if_full(&log);
        add("next");
        assert!(fs::read_to_string(&log).unwrap().starts_with("--- next ---"));
    }
}
