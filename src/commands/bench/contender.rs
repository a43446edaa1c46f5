//! A solver as a program that is timed from outside. Parlour itself is run the same way as its peers.

use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use parlour_core::text::{Lines, excerpt};

use crate::commands::solve::EngineArgs;
use crate::flags::Shared;

#[derive(Clone)]
pub(super) struct Contender {
    pub(super) name: String,
    program: PathBuf,
    arguments: Vec<String>,
}

/// The answers that came in time.
pub(super) struct Run {
    pub(super) scores: Vec<i32>,
    pub(super) time: Duration,
    /// Only a solver that answers in JSON, as Parlour does, tells its nodes.
    pub(super) nodes: Option<u64>,
}

#[derive(serde::Deserialize)]
struct Answer {
    score: i32,
    nodes: Option<u64>,
}

impl Answer {
    fn parse(line: &str) -> Option<Self> {
        let plain = || Some(Self { score: line.split_whitespace().next_back()?.parse().ok()?, nodes: None });
        plain().or_else(|| serde_json::from_str(line).ok())
    }
}

impl Contender {
    /// Reads `[NAME=]COMMAND`.
    pub(super) fn peer(text: &str) -> Result<Self> {
        let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        let named = text.split_once('=').filter(|(name, _)| !name.is_empty() && is_name(name));
        let mut words = shlex::split(named.map_or(text, |(_, command)| command))
            .context("a quote is not closed")?
            .into_iter();
        let program = words.next().context("the command is empty")?;
        let stem = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
        let name = excerpt(named.map_or(&stem, |(name, _)| name));
        Ok(Self { name, program: program.into(), arguments: words.collect() })
    }

    /// This program's `solve`, with one `flag` more.
    pub(super) fn parlour(flag: &str, engine: &EngineArgs, threads: usize, shared: &Shared) -> Result<Self> {
        let mut arguments = ["solve", "--json", flag].map(String::from).to_vec();
        arguments.extend([format!("--threads={threads}"), format!("--kernel={}", engine.kernel)]);
        arguments.extend(engine.memory.map(|memory| format!("--memory={memory}")));
        arguments.extend(shared.options()?.iter().map(|(key, value)| format!("--option={key}={value}")));
        Ok(Self { name: "parlour".to_owned(), program: shared.program.clone(), arguments })
    }

    pub(super) fn run<'a>(&self, positions: impl Iterator<Item = &'a str>, timeout: Duration) -> Result<Run> {
        let input: String = positions.flat_map(|word| [word, "\n"]).collect();
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let began = Instant::now();
        let mut child =
            command.spawn().with_context(|| format!("cannot start {}", self.program.display()))?;
        let run = self.listen(&mut child, input, began, timeout);
        // It may have ended already, or may wait for ever.
        let _ = child.kill();
        child.wait()?;
        run
    }

    fn listen(&self, child: &mut Child, input: String, began: Instant, timeout: Duration) -> Result<Run> {
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).context("the solver has no pipes")?;
        let wanted = input.lines().count();
        let (sender, lines) = mpsc::sync_channel(1024);
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
        thread::Builder::new()
            .spawn(move || Lines::new(BufReader::new(stdout)).try_for_each(|line| sender.send(line)))?;
        let (mut scores, mut nodes) = (Vec::new(), Some(0_u64));
        while scores.len() < wanted {
            let line = match lines.recv_timeout(timeout.saturating_sub(began.elapsed())) {
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    bail!("{} ended after {} of {wanted} answers", self.name, scores.len())
                }
            };
            let answer = Answer::parse(&line).with_context(|| {
                format!("{} answered '{}', which does not end with a score", self.name, excerpt(&line))
            })?;
            scores.push(answer.score);
            nodes = nodes.zip(answer.nodes).map(|(total, more)| total.saturating_add(more));
        }
        Ok(Run { time: began.elapsed(), nodes: nodes.filter(|_| scores.len() == wanted), scores })
    }
}
