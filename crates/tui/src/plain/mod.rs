//! Parlour by lines, for screen readers and scripts.

mod game;
mod menu;
mod replay;

use std::fmt::Display;
use std::io::{self, IsTerminal, StdinLock, Write};

use parlour_core::text::{Lines, printable};

pub(crate) use game::play;
pub(crate) use menu::menu;
pub(crate) use replay::replay;

/// Standard input and output as a conversation.
pub(crate) struct Console {
    lines: Lines<StdinLock<'static>>,
    /// Whether somebody is typing, and sees their own lines.
    is_interactive: bool,
}

impl Console {
    pub(crate) fn new() -> Self {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { lines: Lines::new(io::stdin().lock()), is_interactive }
    }

    /// Asks, and gives the trimmed answer; `None` at the end of input.
    fn ask(&mut self, question: impl Display) -> io::Result<Option<String>> {
        loop {
            let mut out = io::stdout().lock();
            write!(
                out,
                "{}{}",
                printable(&question.to_string()),
                if self.is_interactive { " " } else { "\n" }
            )?;
            out.flush()?;
            match self.lines.next() {
                None if self.is_interactive => return writeln!(out).map(|()| None),
                Some(Err(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    say(crate::words::sentence(error))?;
                }
                line => return Ok(line.transpose()?.map(|line| line.trim().to_owned())),
            }
        }
    }
}

fn say(text: impl Display) -> io::Result<()> {
    let mut out = io::stdout().lock();
    text.to_string().split('\n').try_for_each(|line| writeln!(out, "{}", printable(line)))
}

fn warn(text: impl Display) {
    // Standard error may be closed, and the game goes on.
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

fn is_farewell(line: &str) -> bool {
    ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word))
}
