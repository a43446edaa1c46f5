//! One person's clock. It is charged when the position changes, and can be wound back with it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, invalid};

/// Milliseconds: a length of time, or a moment of Unix time.
pub type Millis = u64;

pub(crate) const DAY: Millis = 24 * 3_600_000;
const MOST_LEFT: Millis = 10_000 * DAY;
/// How many of a seat's decisions a takeback can wind its clock back through.
const REMEMBERED: usize = 64;

/// How much time each person has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TimeControl {
    /// The time for the whole game, or for each turn.
    pub initial_ms: Millis,
    /// What each finished turn adds.
    #[serde(default)]
    pub increment_ms: Millis,
    /// Whether every turn starts with `initial_ms` again, as in a game of days.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub each_turn: bool,
}

impl TimeControl {
    /// `initial_ms` for the game, and `increment_ms` more for each finished turn.
    pub fn for_the_game(initial_ms: Millis, increment_ms: Millis) -> Self {
        Self { initial_ms, increment_ms, each_turn: false }
    }

    /// The same time for every turn.
    pub fn for_each_turn(turn_ms: Millis) -> Self {
        Self { initial_ms: turn_ms, increment_ms: 0, each_turn: true }
    }

    /// How much more one player can give another at a time.
    pub fn gift_ms(self) -> Millis {
        if self.each_turn { self.initial_ms.min(DAY) } else { (self.initial_ms / 10).max(15_000) }
    }

    /// With how much left a player should hear that their time is running out.
    pub fn warning_ms(self) -> Millis {
        (self.initial_ms / 10).clamp(10_000, DAY / 4)
    }

    /// Refuses a clock that is outside the limits.
    pub fn check(self) -> Result<(), Refusal> {
        let (most, most_added, rule) = if self.each_turn {
            (30 * DAY, 0, "a clock for each turn needs some time, up to 30 days, and takes no increment")
        } else {
            (DAY, DAY, "a clock needs some time, and its time and increment may each be up to 24 hours")
        };
        let fits = (1..=most).contains(&self.initial_ms) && self.increment_ms <= most_added;
        if fits { Ok(()) } else { Err(invalid(rule)) }
    }
}

/// This is a stored format: add only fields with defaults.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// What was left when the position last changed.
    left_ms: Millis,
    /// A seat's first turn is free, as its player may not have arrived yet.
    started: bool,
    /// Since when it has run; `None` while it stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    since_ms: Option<Millis>,
    /// The ply, `left_ms` and `started` with which each of the seat's latest decisions began.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    earlier: VecDeque<(usize, Millis, bool)>,
}

impl Clock {
    pub(crate) fn new(control: TimeControl) -> Self {
        Self::showing(control.initial_ms, false)
    }

    /// A stopped clock with this much left, of a seat that has `started` or not.
    pub(crate) fn showing(left_ms: Millis, started: bool) -> Self {
        Self { left_ms: left_ms.min(MOST_LEFT), started, since_ms: None, earlier: VecDeque::new() }
    }

    pub(crate) fn left(&self, now: Millis) -> Millis {
        self.left_ms.saturating_sub(self.since_ms.map_or(0, |since| now.saturating_sub(since)))
    }

    /// When the flag falls, if the clock runs.
    pub(crate) fn deadline(&self) -> Option<Millis> {
        self.since_ms.map(|since| since.saturating_add(self.left_ms))
    }

    pub(crate) fn run(&mut self, now: Millis) {
        self.since_ms = self.since_ms.or(self.started.then_some(now));
    }

    pub(crate) fn stop(&mut self, now: Millis) {
        (self.left_ms, self.since_ms) = (self.left(now), None);
    }

    /// Shows at `until` what it showed at `from`.
    pub(crate) fn excuse(&mut self, from: Millis, until: Millis) {
        self.since_ms = self.since_ms.map(|since| excused(since, from, until));
    }

    /// A takeback does not take this away again.
    pub(crate) fn add(&mut self, time_ms: Millis) {
        for left_ms in self.earlier.iter_mut().map(|(_, left_ms, _)| left_ms).chain([&mut self.left_ms]) {
            *left_ms = (*left_ms + time_ms).min(MOST_LEFT);
        }
    }

    /// The seat is about to decide at `ply`.
    pub(crate) fn remember(&mut self, ply: usize) {
        self.earlier.retain(|&(earlier, ..)| earlier < ply);
        if self.earlier.len() == REMEMBERED {
            self.earlier.pop_front();
        }
        self.earlier.push_back((ply, self.left_ms, self.started));
    }

    pub(crate) fn finish_turn(&mut self, control: TimeControl) {
        if control.each_turn {
            self.left_ms = control.initial_ms;
        } else if self.started {
            self.left_ms += control.increment_ms;
        }
        self.started = true;
    }

    /// Stops, and shows what it showed when the position at `ply` arose.
    pub(crate) fn wind_back(&mut self, ply: usize) {
        let kept = self.earlier.partition_point(|&(earlier, ..)| earlier < ply);
        if let Some((_, left_ms, started)) = self.earlier.drain(kept..).next() {
            (self.left_ms, self.started) = (left_ms, started);
        }
        self.since_ms = None;
    }
}

/// The moment that is as long before `until` as `moment` was before `from`.
pub(crate) fn excused(moment: Millis, from: Millis, until: Millis) -> Millis {
    until.saturating_sub(from.saturating_sub(moment))
}
