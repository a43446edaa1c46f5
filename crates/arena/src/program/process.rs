//! A running program. It can never block Parlour, and it dies with all its children when it is dropped.

use std::io::{self, ErrorKind, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use parlour_catalog::Forfeit;
use parlour_core::Stop;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::errors::{Errors, Log};
use super::output::Output;
use super::own_time::OwnTime;

/// Messages that may wait behind a full pipe.
const QUEUED_MESSAGES: usize = 64;
/// How often a wait looks at the stop flag.
const POLL: Duration = Duration::from_millis(20);
/// The time that a program has to leave by itself.
pub(super) const EXIT_GRACE: Duration = Duration::from_secs(1);

type Group = Mutex<Box<dyn ChildWrapper>>;

/// Every running program; `None` once they have been killed for good.
static RUNNING: Mutex<Option<Vec<Weak<Group>>>> = Mutex::new(Some(Vec::new()));

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every outside program and its children, and lets no more start. Call it before exiting on a signal.
pub fn kill_programs() {
    let mut running = lock(&RUNNING);
    for group in running.take().iter().flatten().filter_map(Weak::upgrade) {
        let _ = lock(&group).start_kill();
    }
}

fn spawn_group(mut command: Command) -> io::Result<Arc<Group>> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    {
        use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};
        /// Keeps Ctrl-C from the program, which would otherwise seem to crash just before the run stops.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        // With `KillOnDrop`, the system itself ends the job when Parlour ends, however that comes about.
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).wrap(KillOnDrop);
    }
    // The lock is held over the spawn, so that no program can slip past `kill_programs`.
    let mut running = lock(&RUNNING);
    let running = running.as_mut().ok_or(ErrorKind::Interrupted)?;
    let group = Arc::new(Mutex::new(command.spawn()?));
    running.retain(|group| group.strong_count() > 0);
    running.push(Arc::downgrade(&group));
    Ok(group)
}

/// Kills a process group when it is dropped, if not before.
struct Reaper {
    group: Arc<Group>,
    reaped: bool,
}

impl Reaper {
    /// Gives the program `grace` to exit and then kills its group. The status is that of its own exit.
    fn reap(&mut self, grace: Duration) -> Option<ExitStatus> {
        if std::mem::replace(&mut self.reaped, true) {
            return None;
        }
        let start = Instant::now();
        let status = loop {
            let status = lock(&self.group).try_wait().ok().flatten();
            if status.is_some() || start.elapsed() >= grace {
                break status;
            }
            thread::sleep((start.elapsed() / 4).clamp(Duration::from_micros(200), POLL));
        };
        let mut group = lock(&self.group);
        let _ = group.start_kill();
        if status.is_none() {
            // A leader that has moved to another group would otherwise be waited for without end.
            let _ = group.inner_mut().start_kill();
        }
        let _ = group.wait();
        status
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        self.reap(Duration::ZERO);
    }
}

pub(super) struct Process {
    reaper: Reaper,
    input: Option<SyncSender<String>>,
    output: Output,
    errors: Errors,
    time: OwnTime,
    pub(super) log: Option<Log>,
}

impl Process {
    /// Starts `command`, which may write `allowance` bytes for each message that it is sent.
    pub(super) fn spawn(command: Command, allowance: usize) -> io::Result<Self> {
        let reaper = Reaper { group: spawn_group(command)?, reaped: false };
        let pipes = {
            let mut child = lock(&reaper.group);
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(ErrorKind::NotConnected.into());
        };
        let (input, messages) = mpsc::sync_channel::<String>(QUEUED_MESSAGES);
        thread::Builder::new()
            .spawn(move || messages.iter().try_for_each(|message| stdin.write_all(message.as_bytes())))?;
        let (output, errors) = (Output::read(stdout, allowance)?, Errors::collect(stderr)?);
        let time = OwnTime::of(lock(&reaper.group).id());
        Ok(Self { reaper, input: Some(input), output, errors, time, log: None })
    }

    /// The program's [own time](OwnTime), in which [`Process::receive`] takes its deadline.
    pub(super) fn now(&self) -> Instant {
        self.time.now()
    }

    /// Queues a line. If the program has gone, the next [`Process::receive`] says how.
    pub(super) fn send(&mut self, line: impl Into<String>) -> Result<(), Forfeit> {
        self.output.renew_allowance();
        self.time.resume();
        match self.input.as_ref().map(|input| input.try_send(line.into() + "\n")) {
            Some(Err(TrySendError::Full(_))) => Err(self.fail("it does not read its input")),
            _ => Ok(()),
        }
    }

    /// The next line that is not blank, or `None` if there is none by `deadline` or `stop` is raised.
    pub(super) fn receive(&mut self, deadline: Instant, stop: &Stop) -> Result<Option<String>, Forfeit> {
        loop {
            let left = deadline.saturating_duration_since(self.now());
            let next = self.output.next_within(left.min(POLL));
            if !left.is_zero() {
                self.time.look();
            }
            match next {
                Ok(Ok(line)) => return Ok(Some(line)),
                Ok(Err(error)) if error.kind() == ErrorKind::InvalidData => {
                    return Err(self.fail(format!("its output cannot be read: {error}")));
                }
                Ok(Err(error)) => return Err(self.fail(error.to_string())),
                Err(RecvTimeoutError::Disconnected) => return Err(self.post_mortem()),
                Err(RecvTimeoutError::Timeout) if left.is_zero() || stop.is_raised() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// The next line by `deadline` on the wall, with no judgement on a program that has none.
    pub(super) fn next_line(&self, deadline: Instant) -> Option<String> {
        self.output.next_within(deadline.saturating_duration_since(Instant::now())).ok()?.ok()
    }

    /// The lines that a program which is gone has left unread.
    pub(super) fn last_lines(&self) -> Vec<String> {
        let deadline = Instant::now() + EXIT_GRACE;
        std::iter::from_fn(|| self.next_line(deadline)).collect()
    }

    /// Whether the program has written part of a line.
    pub(super) fn is_in_mid_line(&self) -> bool {
        self.output.is_in_mid_line()
    }

    pub(super) fn is_running(&self) -> bool {
        lock(&self.reaper.group).try_wait().is_ok_and(|status| status.is_none())
    }

    /// Whether it has forfeited or been dismissed.
    pub(super) fn has_been_ended(&self) -> bool {
        self.reaper.reaped
    }

    /// Moves its standard error so far to its log.
    pub(super) fn write_log(&self) {
        if let Some(log) = &self.log {
            // A log that cannot be written is no reason to lose a game.
            let _ = self.errors.move_to(log);
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Kills the program, which forfeits for `reason`.
    pub(super) fn fail(&mut self, reason: impl Into<String>) -> Forfeit {
        self.reaper.reap(Duration::ZERO);
        Forfeit::new(reason)
    }

    /// Closes the program's input and gives it `grace` to leave by itself. Says how it crashed, if it did.
    pub(super) fn dismiss(&mut self, grace: Duration) -> Option<String> {
        self.close_input();
        let status = self.reaper.reap(grace).filter(|status| !status.success())?;
        Some(self.with_last_error(format!("it crashed ({status})")))
    }

    fn post_mortem(&mut self) -> Forfeit {
        let reason = match self.reaper.reap(EXIT_GRACE) {
            Some(status) if status.success() => "it exited before the game was over".to_owned(),
            Some(status) => format!("it crashed ({status})"),
            None => "it closed its output before the game was over".to_owned(),
        };
        Forfeit::new(self.with_last_error(reason))
    }

    fn with_last_error(&self, reason: String) -> String {
        match self.errors.last_line() {
            Some(line) => format!("{reason}: {line}"),
            None => reason,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.reaper.reap(Duration::ZERO);
        if self.log.is_some() {
            self.errors.drain();
            self.write_log();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_never_reads_cannot_block_its_sender() {
        let mut sleep = Command::new("sleep");
        sleep.arg("600");
        let mut process = Process::spawn(sleep, 0).unwrap();
        let more_than_a_pipe_holds = "x".repeat(2 << 20);
        let sent = (0..QUEUED_MESSAGES + 2).try_for_each(|_| process.send(more_than_a_pipe_holds.as_str()));
        assert_eq!(sent, Err(Forfeit::new("it does not read its input")));
    }
}
