//! What a program writes to standard output: lines, and only so many bytes for each message that it is sent.

use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parlour_core::text::{Lines, excerpt};

const QUEUED_LINES: usize = 256;

struct Metered<R> {
    stream: R,
    written: Arc<AtomicUsize>,
    allowance: usize,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        if self.written.fetch_add(count, Ordering::Relaxed) + count <= self.allowance {
            return Ok(count);
        }
        let sample = excerpt(&String::from_utf8_lossy(&buffer[..count.min(24)]));
        let flood =
            format!("it flooded its output with over {} KiB, such as '{sample}'", self.allowance >> 10);
        Err(io::Error::other(flood))
    }
}

pub(super) struct Output {
    lines: Receiver<io::Result<String>>,
    written: Arc<AtomicUsize>,
}

impl Output {
    /// Reads lines until the stream ends or gives an error. Blank ones are skipped.
    pub(super) fn read(stream: impl Read + Send + 'static, allowance: usize) -> io::Result<Self> {
        let written = Arc::default();
        let metered = Metered { stream, written: Arc::clone(&written), allowance };
        let (sender, lines) = mpsc::sync_channel(QUEUED_LINES);
        thread::Builder::new().spawn(move || {
            let is_blank = |line: &io::Result<String>| line.as_ref().is_ok_and(|line| line.trim().is_empty());
            for line in Lines::new(BufReader::new(metered)).filter(|line| !is_blank(line)) {
                let failed = line.is_err();
                if sender.send(line).is_err() || failed {
                    break;
                }
            }
        })?;
        Ok(Self { lines, written })
    }

    pub(super) fn next_within(&self, time: Duration) -> Result<io::Result<String>, RecvTimeoutError> {
        self.lines.recv_timeout(time)
    }

    pub(super) fn renew_allowance(&self) {
        self.written.store(0, Ordering::Relaxed);
    }

    /// Whether anything has come since the allowance was renewed.
    pub(super) fn has_begun(&self) -> bool {
        self.written.load(Ordering::Relaxed) > 0
    }
}
