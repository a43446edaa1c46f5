//! What a program writes to standard output: lines, and only so many bytes for each message that it is sent.

use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parlour_core::text::{Lines, excerpt};

const QUEUED_LINES: usize = 256;

#[derive(Default)]
struct Meter {
    written: AtomicUsize,
    is_in_mid_line: AtomicBool,
}

struct Metered<R> {
    stream: R,
    meter: Arc<Meter>,
    allowance: usize,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        // In UTF-16 a newline ends with a zero.
        if let Some(&last) = buffer[..count].iter().rfind(|&&byte| byte != 0) {
            self.meter.is_in_mid_line.store(last != b'\n', Ordering::Relaxed);
        }
        if self.meter.written.fetch_add(count, Ordering::Relaxed) + count <= self.allowance {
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
    meter: Arc<Meter>,
}

impl Output {
    /// Reads lines until the stream ends or gives an error. Blank ones are skipped.
    pub(super) fn read(stream: impl Read + Send + 'static, allowance: usize) -> io::Result<Self> {
        let meter = Arc::default();
        let metered = Metered { stream, meter: Arc::clone(&meter), allowance };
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
        Ok(Self { lines, meter })
    }

    pub(super) fn next_within(&self, time: Duration) -> Result<io::Result<String>, RecvTimeoutError> {
        self.lines.recv_timeout(time)
    }

    pub(super) fn renew_allowance(&self) {
        self.meter.written.store(0, Ordering::Relaxed);
    }

    pub(super) fn is_in_mid_line(&self) -> bool {
        self.meter.is_in_mid_line.load(Ordering::Relaxed)
    }
}
