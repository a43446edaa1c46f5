//! A program's time for a turn.

use std::time::{Duration, Instant};

use parlour_catalog::AnyView;
use parlour_core::Thinking;

/// The time that a program has to start, on top of its first turn.
pub(super) const START_GRACE: Duration = Duration::from_secs(5);
const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// Pays for the pipes and the scheduler, so that a program may use all the time that it is told of.
const MARGIN: Duration = Duration::from_millis(100);

pub(super) struct Clock {
    fixed: Option<Duration>,
    turn: Duration,
    used: Duration,
    grace: Duration,
}

impl Clock {
    /// A clock that does not charge the first `grace` of the first reply.
    pub(super) fn new(fixed: Option<Duration>, grace: Duration) -> Self {
        Self { fixed, turn: Duration::ZERO, used: Duration::ZERO, grace }
    }

    /// Starts a decision, and gives the milliseconds that are left for its turn.
    pub(super) fn start(&mut self, view: &dyn AnyView, thinking: &Thinking) -> u128 {
        let mut decisions = view.history().events().filter(|event| !event.chance);
        let turn_goes_on = decisions.next_back().is_some_and(|event| event.owner == view.seat());
        if !turn_goes_on || self.turn.is_zero() {
            self.turn = self.fixed.or(thinking.time_left()).unwrap_or(DEFAULT_TURN);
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
        self.grace = Duration::ZERO;
    }

    /// What a late program had, such as "its 200 ms for the turn".
    pub(super) fn allowance(&self) -> String {
        let turn = format!("its {} ms for the turn", whole_milliseconds(self.turn));
        if self.grace.is_zero() { turn } else { format!("{turn} and {} s to start", self.grace.as_secs()) }
    }
}

fn whole_milliseconds(time: Duration) -> u128 {
    time.as_nanos().div_ceil(1_000_000)
}
