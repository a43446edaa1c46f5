//! A program's time for a turn.

use std::time::{Duration, Instant};

use parlour_catalog::AnyView;
use parlour_core::Thinking;

/// The time that a program has to start, on top of its first turn.
pub(super) const START_GRACE: Duration = Duration::from_secs(5);
/// The time that a program has for loading, if it says that it is.
const LOAD_GRACE: Duration = Duration::from_secs(30);
/// Pays for the pipes and the scheduler, so that a program may use all the time that it is told of.
const MARGIN: Duration = Duration::from_millis(100);

pub(crate) struct Clock {
    fixed: Option<Duration>,
    usual: Duration,
    turn: Duration,
    used: Duration,
    /// What is not charged of the first reply.
    grace: Duration,
}

impl Clock {
    /// A turn has the `fixed` time, or else what is left of the deadline that comes with it, or else the `usual`.
    pub(crate) fn new(fixed: Option<Duration>, usual: Duration) -> Self {
        Self { fixed, usual, turn: Duration::ZERO, used: Duration::ZERO, grace: START_GRACE }
    }

    /// Only the start may be drawn out like this.
    pub(super) fn begin_loading(&mut self) {
        if !self.grace.is_zero() {
            self.grace = LOAD_GRACE + START_GRACE;
        }
    }

    pub(super) fn end_loading(&mut self, asked: Instant) {
        self.grace = self.grace.min(asked.elapsed() + START_GRACE);
    }

    pub(super) fn end_grace(&mut self) {
        self.grace = Duration::ZERO;
    }

    /// Starts a decision, and gives the milliseconds that are left for its turn.
    pub(super) fn start(&mut self, view: &dyn AnyView, thinking: &Thinking) -> u128 {
        if !is_mid_turn(view) || self.turn.is_zero() {
            self.turn = self.fixed.or(thinking.time_left()).unwrap_or(self.usual);
            self.used = Duration::ZERO;
        }
        whole_milliseconds(self.turn.saturating_sub(self.used))
    }

    /// When a reply that was asked for at `asked` is late.
    pub(super) fn deadline(&self, asked: Instant) -> Instant {
        asked + (self.turn + self.grace + MARGIN).saturating_sub(self.used)
    }

    /// Charges a reply that was asked for at `asked`.
    pub(super) fn stop(&mut self, asked: Instant) {
        // A reply that was taken after its deadline was waiting in the pipe while Parlour itself was held up.
        if Instant::now() <= self.deadline(asked) {
            self.used += asked.elapsed().saturating_sub(self.grace);
        }
        self.end_grace();
    }

    /// What a late program had, such as "its 200 ms for the turn".
    pub(super) fn allowance(&self) -> String {
        let turn = format!("its {} ms for the turn", whole_milliseconds(self.turn));
        if self.grace.is_zero() { turn } else { format!("{turn} and {} s to start", self.grace.as_secs()) }
    }
}

/// Whether the seat of `view` has already acted in this turn.
pub(super) fn is_mid_turn(view: &dyn AnyView) -> bool {
    view.history().last_decision().is_some_and(|event| event.owner == view.seat())
}

fn whole_milliseconds(time: Duration) -> u128 {
    time.as_nanos().div_ceil(1_000_000)
}
