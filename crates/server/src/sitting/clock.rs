//! The people's clocks. They are charged at each change, so time that the server was down is free.

use std::time::Duration;

use parlour_core::Seat;
use serde::{Deserialize, Serialize};

use super::{Sitting, Status};
use crate::limits::CLOCK_MS;
use crate::problem::{Code, Problem};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct TimeControl {
    initial_ms: u64,
    #[serde(default)]
    increment_ms: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Clock {
    left_ms: u64,
    /// A seat's first turn is free, as its player may not have arrived yet.
    started: bool,
}

#[derive(Serialize)]
pub(super) struct Reading {
    left_ms: Vec<Option<u64>>,
    running: Option<Seat>,
}

impl TimeControl {
    pub(super) fn check(self) -> Result<(), Problem> {
        let fits = (1..=CLOCK_MS).contains(&self.initial_ms) && self.increment_ms <= CLOCK_MS;
        Code::Invalid
            .unless(fits, "a clock needs some time, and its time and increment may each be up to 24 hours")
    }

    pub(super) fn start(self) -> Clock {
        Clock { left_ms: self.initial_ms, started: false }
    }
}

impl Sitting {
    /// The seat whose clock runs, and what it had left at the last change.
    pub(crate) fn running_clock(&self) -> Option<(Seat, Duration)> {
        let seat = self.table.to_move().seat()?;
        let clock = self.terms.clocks.get(seat.index())?;
        let runs = clock.started && self.opponent(seat).is_none() && self.status() == Status::Playing;
        // A game that was reset has been left, not lost.
        (runs && self.terms.rematch.is_none()).then(|| (seat, Duration::from_millis(clock.left_ms)))
    }

    pub(crate) fn charge(&mut self, elapsed: Duration) {
        if let Some((seat, left)) = self.running_clock() {
            self.terms.clocks[seat.index()].left_ms = left.saturating_sub(elapsed).as_millis() as u64;
        }
    }

    pub(super) fn punch_clock(&mut self, seat: Seat) {
        if let (Some(control), Some(clock)) =
            (self.terms.settings.clock, self.terms.clocks.get_mut(seat.index()))
        {
            clock.left_ms += if clock.started { control.increment_ms } else { 0 };
            clock.started = true;
        }
    }

    pub(super) fn read_clocks(&self, elapsed: Duration) -> Option<Reading> {
        self.terms.settings.clock?;
        let running = self.running_clock().map(|(seat, _)| seat);
        let left = |(seat, clock): (Seat, &Clock)| {
            let used = if running == Some(seat) { elapsed.as_millis() as u64 } else { 0 };
            self.opponent(seat).is_none().then(|| clock.left_ms.saturating_sub(used))
        };
        Some(Reading { left_ms: self.seats().zip(&self.terms.clocks).map(left).collect(), running })
    }
}
