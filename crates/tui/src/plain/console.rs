//! Standard input and output as a conversation.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::task::Poll;

use parlour_core::text::{Lines, printable};

use crate::library::WATCH;

pub(crate) struct Console {
    /// A thread reads one line for each of these, so that the game can go on while nobody types.
    requests: Sender<()>,
    lines: Receiver<io::Result<String>>,
    is_reading: bool,
    /// Whether somebody is typing, and sees their own lines.
    pub(super) is_interactive: bool,
}

impl Console {
    pub(crate) fn new() -> Self {
        let ((requests, inbox), (read, lines)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            inbox.iter().zip(Lines::new(io::stdin().lock())).try_for_each(|((), line)| read.send(line))
        });
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { requests, lines, is_reading: false, is_interactive }
    }

    pub(super) fn prompt(&self, question: impl Display) -> io::Result<()> {
        let mut out = io::stdout().lock();
        write!(out, "{}{}", printable(&question.to_string()), if self.is_interactive { " " } else { "\n" })?;
        out.flush()
    }

    /// Leaves a prompt that got no answer.
    pub(super) fn end_line(&self) -> io::Result<()> {
        if self.is_interactive { say("") } else { Ok(()) }
    }

    /// Waits a moment for a trimmed line; `None` at the end of input.
    pub(super) fn poll(&mut self) -> io::Result<Poll<Option<String>>> {
        self.is_reading = self.is_reading || self.requests.send(()).is_ok();
        let line = match self.lines.recv_timeout(WATCH) {
            Err(RecvTimeoutError::Timeout) => return Ok(Poll::Pending),
            Err(RecvTimeoutError::Disconnected) => return self.end_line().map(|()| Poll::Ready(None)),
            Ok(line) => line,
        };
        self.is_reading = false;
        match line {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                say(crate::words::sentence(error)).map(|()| Poll::Pending)
            }
            line => Ok(Poll::Ready(Some(line?.trim().to_owned()))),
        }
    }

    /// Asks, and waits for the answer; `None` at the end of input.
    pub(super) fn ask(&mut self, question: impl Display) -> io::Result<Option<String>> {
        self.prompt(question)?;
        loop {
            if let Poll::Ready(line) = self.poll()? {
                return Ok(line);
            }
        }
    }
}

pub(super) fn say(text: impl Display) -> io::Result<()> {
    let mut out = io::stdout().lock();
    text.to_string().split('\n').try_for_each(|line| writeln!(out, "{}", printable(line)))
}

pub(super) fn warn(text: impl Display) {
    // Standard error may be closed, and the game goes on.
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

pub(super) fn is_farewell(line: &str) -> bool {
    ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word))
}
