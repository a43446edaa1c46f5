//! `bot:COMMAND`: one JSON object per line in, one action per line out.

use std::io;
use std::time::{Duration, Instant};

use parlour_catalog::{AnyBot, AnyTable, AnyView, Forfeit};
use parlour_core::text::excerpt;
use parlour_core::{Options, Seat, Stop, Thinking, Winners};
use serde::Serialize;
use serde_json::value::RawValue;

use super::clock::{Clock, START_GRACE};
use super::{Process, Terms};

const PROTOCOL: u32 = 1;
/// The bytes that a bot may write for one message; an action is a few dozen.
const ALLOWANCE: usize = 4 << 10;
/// How long each step of a diagnosis waits.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Message<'a> {
    Start { protocol: u32, game: &'a str, options: &'a Options, seat: Seat, seats: usize },
    Turn { seat: Seat, time_ms: u128, view: &'a RawValue },
    End { seat: Seat, winners: Option<Winners>, scores: &'a [i32], view: &'a RawValue },
}

pub(crate) struct JsonBot {
    process: Process,
    clock: Clock,
    seat: Seat,
    diagnose: bool,
    /// When the reply is due to a question that was called off.
    stale_reply: Option<Instant>,
}

impl JsonBot {
    pub(crate) fn start(
        words: &[String],
        table: &dyn AnyTable,
        seat: Seat,
        terms: &Terms,
    ) -> io::Result<Self> {
        let process = Process::spawn(words, ALLOWANCE, terms)?;
        let mut bot = Self {
            process,
            clock: Clock::new(terms.time, START_GRACE),
            seat,
            diagnose: terms.diagnose,
            stale_reply: None,
        };
        let (game, options, seats) = (table.game_name(), table.options(), table.seats());
        bot.send(&Message::Start { protocol: PROTOCOL, game, options, seat, seats })
            .map_err(io::Error::other)?;
        Ok(bot)
    }

    fn send(&mut self, message: &Message) -> Result<(), Forfeit> {
        self.process.send(serde_json::to_string(message).expect("a message is plain data"))
    }

    /// The next reply, or `None` if `stop` is raised first.
    fn receive(&mut self, deadline: Instant, stop: &Stop) -> Result<Option<String>, Forfeit> {
        match self.process.receive(deadline, stop)? {
            Some(line) => return Ok(Some(line)),
            None if stop.is_raised() => self.stale_reply = Some(deadline),
            None => {
                let why =
                    self.explain_silence(deadline, stop).map(|why| format!(": {why}")).unwrap_or_default();
                return Err(self
                    .process
                    .fail(format!("it gave no reply in time ({}){why}", self.clock.allowance())));
            }
        }
        Ok(None)
    }

    /// Tells a slow bot from one whose reply is stuck in a buffer, which comes out when its input ends.
    fn explain_silence(&mut self, deadline: Instant, stop: &Stop) -> Option<String> {
        if self.process.has_begun_reply() {
            return Some("it began a line, but did not end it with a newline".to_owned());
        }
        if !self.diagnose {
            return None;
        }
        let next_line =
            |process: &mut Process| process.receive(Instant::now() + PATIENCE, stop).ok().flatten();
        if next_line(&mut self.process).is_some() {
            return Some(format!(
                "it is too slow: the reply came {} ms late",
                deadline.elapsed().as_millis()
            ));
        }
        self.process.close_input();
        Some(match next_line(&mut self.process) {
            Some(line) => format!(
                "its reply '{}' came only when its input was closed, so it was not flushed. Flush after every \
                 reply, as in Python's print(action, flush=True), and read the input one line at a time",
                excerpt(line.trim())
            ),
            None => "it hangs, or it does not print and flush one line for each \"turn\" message".to_owned(),
        })
    }
}

impl AnyBot for JsonBot {
    fn choose(&mut self, view: &dyn AnyView, thinking: &mut Thinking) -> Result<String, Forfeit> {
        if let Some(deadline) = self.stale_reply.take()
            && self.receive(deadline, &thinking.stop)?.is_none()
        {
            return Ok(any_action(view));
        }
        let time_ms = self.clock.start(view, thinking);
        self.send(&Message::Turn { seat: self.seat, time_ms, view: &view.to_json() })?;
        let asked = Instant::now();
        let line = self.receive(self.clock.deadline(asked), &thinking.stop)?;
        self.clock.stop(asked);
        Ok(line.map_or_else(|| any_action(view), |line| read_reply(&line).to_owned()))
    }

    fn finish(&mut self, view: &dyn AnyView) {
        let (winners, scores) = (view.winners(), view.scores());
        let _ = self.send(&Message::End { seat: self.seat, winners, scores, view: &view.to_json() });
        self.process.dismiss();
    }
}

fn any_action(view: &dyn AnyView) -> String {
    view.legal().into_iter().next().unwrap_or_default()
}

/// The action in a reply, which may stand in JSON's quotes. The referee reads it in any letter case.
pub(crate) fn read_reply(line: &str) -> &str {
    let line = line.trim();
    line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(line, str::trim)
}
