//! The bot protocol: one JSON object per line in, one line of actions out.

use std::io;
use std::process::Command;
use std::time::Instant;

use parlour_catalog::{AnyBot, AnyTable, AnyView, Forfeit};
use parlour_core::text::excerpt;
use parlour_core::{Options, Seat, Stop, Thinking, Winners};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::clock::{Clock, is_mid_turn};
use super::conditions::{Conditions, Departure};
use super::plan::Plan;
use super::process::{EXIT_GRACE, Process};
use super::silence;
use super::waiting_room::WaitingPlace;

const PROTOCOL: u32 = 1;
/// The bytes that a bot may write for one message; an action is a few dozen.
const ALLOWANCE: usize = 4 << 10;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Message<'a> {
    Start {
        protocol: u32,
        game: &'a str,
        options: &'a Options,
        seat: Seat,
        seats: usize,
    },
    Turn {
        seat: Seat,
        time_ms: u128,
        #[serde(skip_serializing_if = "Option::is_none")]
        overage_ms: Option<u128>,
        view: &'a RawValue,
    },
    End {
        seat: Seat,
        winners: Option<Winners>,
        scores: &'a [i32],
        view: &'a RawValue,
    },
}

/// A line from a bot that is not a reply.
#[derive(Deserialize)]
struct Notice {
    stay: Option<bool>,
    loading: Option<bool>,
}

impl Notice {
    fn read(line: &str) -> Option<Self> {
        let notice: Self = line.trim_start().starts_with('{').then(|| serde_json::from_str(line).ok())??;
        notice.stay.or(notice.loading).map(|_| notice)
    }
}

/// A bot in a seat, until its game is over.
pub(crate) struct JsonBot(Option<Conversation>);

impl JsonBot {
    pub(crate) fn start(
        command: Command,
        table: &dyn AnyTable,
        seat: Seat,
        clock: Clock,
        mut conditions: Conditions,
    ) -> io::Result<Self> {
        let waiting = conditions.place.as_mut().and_then(WaitingPlace::take);
        let stays = waiting.is_some();
        let mut process = waiting.map_or_else(|| Process::spawn(command, ALLOWANCE), Ok)?;
        process.log.clone_from(&conditions.log);
        let plan = Plan::new(table.boxed_clone());
        let mut conversation = Conversation {
            process,
            clock,
            plan,
            seat,
            conditions,
            stays,
            has_replied: false,
            called_off: None,
        };
        let (game, options, seats) = (table.game_name(), table.options(), table.seats());
        conversation
            .send(&Message::Start { protocol: PROTOCOL, game, options, seat, seats })
            .map_err(io::Error::other)?;
        Ok(Self(Some(conversation)))
    }
}

impl AnyBot for JsonBot {
    fn choose(&mut self, view: &dyn AnyView, thinking: &mut Thinking) -> Result<String, Forfeit> {
        let conversation = self.0.as_mut().ok_or_else(|| Forfeit::new("it has left the table"))?;
        if let Some(action) =
            conversation.plan.go_on(view).map_err(|fault| conversation.process.fail(fault))?
        {
            return Ok(action);
        }
        let reply = conversation.ask(view, thinking)?.map(|reply| conversation.plan.begin(reply, view));
        Ok(reply.or_else(|| view.legal().into_iter().next()).unwrap_or_default())
    }

    fn finish(&mut self, view: &dyn AnyView) {
        if let Some(conversation) = self.0.take() {
            conversation.end(view);
        }
    }
}

struct Conversation {
    process: Process,
    clock: Clock,
    plan: Plan,
    seat: Seat,
    conditions: Conditions,
    /// Whether the bot has offered to stay for another game.
    stays: bool,
    has_replied: bool,
    /// When a question was asked that has been called off, and whose reply is still to come.
    called_off: Option<Instant>,
}

impl Conversation {
    fn send(&mut self, message: &Message) -> Result<(), Forfeit> {
        self.process.send(serde_json::to_string(message).expect("a message is plain data"))
    }

    /// The bot's action, or `None` if the thinking is stopped first.
    fn ask(&mut self, view: &dyn AnyView, thinking: &Thinking) -> Result<Option<String>, Forfeit> {
        if let Some(asked) = self.called_off.take() {
            if self.await_reply(asked, &thinking.stop)?.is_none() {
                return Ok(None);
            }
            self.clock.end_grace();
        }
        // A bot may write a whole turn ahead, but nothing that it wrote before the turn can belong to it.
        if !is_mid_turn(view) {
            self.require_silence()?;
        }
        let time_ms = self.clock.start(view, thinking);
        let overage_ms = self.clock.overage_ms();
        self.send(&Message::Turn { seat: self.seat, time_ms, overage_ms, view: &view.to_json() })?;
        let asked = self.process.now();
        Ok(self.await_reply(asked, &thinking.stop)?.inspect(|_| self.clock.stop(asked, self.process.now())))
    }

    fn require_silence(&mut self) -> Result<(), Forfeit> {
        let now = self.process.now();
        while let Some(line) = self.process.receive(now, &Stop::default())? {
            if let Some(reply) = self.hear(&line, now) {
                return Err(self.process.fail(out_of_step(&reply)));
            }
        }
        Ok(())
    }

    /// The reply in `line`, or `None` for a notice, which is heeded.
    fn hear(&mut self, line: &str, asked: Instant) -> Option<String> {
        let Some(Notice { stay, loading }) = Notice::read(line) else {
            self.has_replied = true;
            return Some(read_reply(line).to_owned());
        };
        self.stays = stay.unwrap_or(self.stays);
        match loading {
            Some(true) => self.clock.begin_loading(),
            Some(false) => self.clock.end_loading(self.process.now() - asked),
            None => {}
        }
        None
    }

    fn await_reply(&mut self, asked: Instant, stop: &Stop) -> Result<Option<String>, Forfeit> {
        while let Some(line) = self.process.receive(self.clock.deadline(asked), stop)? {
            if let Some(reply) = self.hear(&line, asked) {
                return Ok(Some(reply));
            }
        }
        if stop.is_raised() {
            self.called_off = Some(asked);
            return Ok(None);
        }
        let mut reason = format!("it gave no reply in time ({})", self.clock.allowance());
        if self.process.is_in_mid_line() {
            reason += ": it began a line, but did not end it with a newline";
        } else if self.conditions.diagnose {
            let is_reply = |line: &str| Notice::read(line).is_none();
            reason += ": ";
            reason += &silence::diagnose(&mut self.process, self.clock.deadline(asked), stop, is_reply);
        }
        Err(self.process.fail(reason))
    }

    fn end(mut self, view: &dyn AnyView) {
        let (winners, scores) = (view.winners(), view.scores());
        let end = Message::End { seat: self.seat, winners, scores, view: &view.to_json() };
        if self.process.has_been_ended() || self.send(&end).is_err() {
            return;
        }
        let mut departure = Departure { fault: self.plan.go_on(view).err(), ..Departure::default() };
        if let Some(place) = self.conditions.place.take().filter(|_| self.stays && self.has_replied) {
            match self.await_offer(&mut departure.unread) {
                Ok(()) if self.stays && departure.unread.is_empty() && departure.fault.is_none() => {
                    return place.keep(self.process);
                }
                Ok(()) => {}
                Err(fault) => departure.fault = Some(fault),
            }
        }
        // A bot that was never asked may still be starting, or failing to.
        let is_watched = self.conditions.departures.is_some();
        let crash = self.process.dismiss(if is_watched && !self.has_replied {
            self.conditions.patience()
        } else {
            EXIT_GRACE
        });
        if is_watched {
            let replies = self.process.last_lines().into_iter().filter(|line| Notice::read(line).is_none());
            departure.unread.extend(replies.map(|line| read_reply(&line).to_owned()));
            self.conditions.report(Departure { fault: crash.or(departure.fault), ..departure });
        }
    }

    /// Reads up to the bot's answer to `end`, which shows that all its lines of this game have come.
    fn await_offer(&mut self, unread: &mut Vec<String>) -> Result<(), String> {
        let deadline = Instant::now() + self.conditions.patience();
        while let Some(line) = self.process.next_line(deadline) {
            match Notice::read(&line) {
                Some(Notice { stay: Some(stay), .. }) => {
                    self.stays = stay;
                    return Ok(());
                }
                Some(_) => {}
                None => unread.push(read_reply(&line).to_owned()),
            }
        }
        Err("it offered to stay, but did not answer \"end\" with {\"stay\": true}".to_owned())
    }
}

/// The fault of a bot that wrote `reply` beyond one for each question.
pub(crate) fn out_of_step(reply: &str) -> String {
    format!(
        "it is out of step: it printed '{}' when no reply was due, so it prints a move twice or a stray line",
        excerpt(reply)
    )
}

/// The action in a reply, which may stand in JSON's quotes. The referee reads it in any letter case.
pub(crate) fn read_reply(line: &str) -> &str {
    let line = line.trim();
    line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(line, str::trim)
}
