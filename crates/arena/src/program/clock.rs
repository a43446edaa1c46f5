//! A program's time for a turn. Every instant here is in its own time.

use std::time::{Duration, Instant};

use parlour_catalog::AnyView;
use parlour_core::Thinking;

/// The time that a program has to start, on top of its first turn.
pub(super) const START_GRACE: Duration = Duration::from_secs(5);
/// The time that a program has for loading, if it says that it is.
const LOAD_GRACE: Duration = Duration::from_secs(30);
/// Pays for the pipes and the scheduler, so that a program may use all the time that it is told of.
const USUAL_MARGIN: Duration = Duration::from_millis(100);

pub(crate) struct Clock {
    fixed: Option<Duration>,
    usual: Duration,
    turn: Duration,
    used: Duration,
    /// What is not charged of the first reply.
    grace: Duration,
    margin: Duration,
    /// What the rest of the game may take beyond the time of its turns.
    overage: Duration,
}

impl Clock {
    /// A turn has the `fixed` time, or else what is left of the deadline that comes with it, or else the `usual`.
    pub(crate) fn new(fixed: Option<Duration>, usual: Duration) -> Self {
        Self {
            fixed,
            usual,
            turn: Duration::ZERO,
            used: Duration::ZERO,
            grace: START_GRACE,
            margin: USUAL_MARGIN,
            overage: Duration::ZERO,
        }
    }

    pub(crate) fn with_margin(self, margin: Option<Duration>) -> Self {
        Self { margin: margin.unwrap_or(self.margin), ..self }
    }

    /// The overage goes with the usual time only.
    pub(crate) fn with_overage(self, overage: Duration) -> Self {
        Self { overage, ..self }
    }

    pub(super) fn overage_ms(&self) -> Option<u128> {
        Some(self.overage.as_millis()).filter(|&left| left > 0)
    }

    /// Only the start may be drawn out like this.
    pub(super) fn begin_loading(&mut self) {
        if !self.grace.is_zero() {
            self.grace = LOAD_GRACE + START_GRACE;
        }
    }

    pub(super) fn end_loading(&mut self, taken: Duration) {
        self.grace = self.grace.min(taken + START_GRACE);
    }

    pub(super) fn end_grace(&mut self) {
        self.grace = Duration::ZERO;
    }

    /// Starts a decision, and gives the milliseconds that are left for its turn.
    pub(super) fn start(&mut self, view: &dyn AnyView, thinking: &Thinking) -> u128 {
        if !is_mid_turn(view) || self.turn.is_zero() {
            let given = self.fixed.or(thinking.time_left());
            let overdrawn = if given.is_some() { self.overage } else { self.used.saturating_sub(self.turn) };
            self.overage = self.overage.saturating_sub(overdrawn);
            self.turn = given.unwrap_or(self.usual);
            self.used = Duration::ZERO;
        }
        whole_milliseconds(self.turn.saturating_sub(self.used))
    }

    /// When a reply that was asked for at `asked` is late.
    pub(super) fn deadline(&self, asked: Instant) -> Instant {
        asked + (self.turn + self.grace + self.margin + self.overage).saturating_sub(self.used)
    }

    /// Charges a reply that was asked for at `asked`.
    pub(super) fn stop(&mut self, asked: Instant, now: Instant) {
        // A reply that was taken after its deadline was waiting in the pipe while Parlour itself was held up.
        if now <= self.deadline(asked) {
            self.used += (now - asked).saturating_sub(self.grace);
        }
        self.end_grace();
    }

    /// What a late program had, such as "its 200 ms for the turn".
    pub(super) fn allowance(&self) -> String {
        let overage = self.overage_ms().map(|left| format!(", {left} ms of overage")).unwrap_or_default();
        let turn = format!("its {} ms for the turn{overage}", whole_milliseconds(self.turn));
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

#[cfg(test)]
mod tests {
    use parlour_core::{Options, Seat};

    use super::*;

    #[test]
    fn long_thoughts_use_up_the_overage_unless_a_time_is_set() {
        let table = parlour_catalog::game("four").unwrap().table(&Options::default(), 0).unwrap();
        let (view, thinking) = (table.view(Some(Seat::FIRST)), table.thinking(Seat::FIRST));
        let (second, asked) = (Duration::from_secs(1), Instant::now());
        let left_after = |fixed, thoughts: &[u32]| {
            let mut clock = Clock::new(fixed, 2 * second).with_overage(60 * second);
            clock.end_grace();
            for &seconds in thoughts {
                clock.start(&*view, &thinking);
                clock.stop(asked, asked + seconds * second);
            }
            clock.start(&*view, &thinking);
            clock.deadline(asked) - asked
        };
        assert_eq!(left_after(None, &[1, 12, 2, 7]), 47 * second + USUAL_MARGIN);
        assert_eq!(left_after(Some(second), &[]), second + USUAL_MARGIN);
    }
}
