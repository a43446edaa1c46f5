//! Clocks run only while moves can be stored. The thread that stores them asks this before each write.
//!
//! Sleep, a stopped process, a changed date and a failing disk all look alike from here: the time is not shortly
//! after the last moment at which all was well. Every stored clock then goes on from where it stood at that moment.

use std::time::{Duration, Instant};

use parlour_sitting::Millis;
use parlour_store::{Store, StoreError};

/// How often it must be asked.
pub(crate) const BEAT: Duration = Duration::from_millis(200);
/// A longer silence is charged to nobody.
const STALL: Millis = 1_000;
/// For how long the server promises to go on running. After a crash, a clock is charged for the rest of that
/// time, so it is at most a tenth of the time to the next flag.
const PROMISE: (Millis, Millis) = (1_000, 60_000);

pub(crate) struct Timekeeper {
    /// The last moment at which all was well.
    served_ms: Millis,
    promised_ms: Millis,
    is_stopped: bool,
}

impl Timekeeper {
    /// Takes over from the last server.
    pub(crate) fn start(store: &mut Store, now: Millis) -> Result<Self, StoreError> {
        let promised_ms = store.served_until()?;
        // A promise for further ahead was made before the date was put back.
        let served_ms = if (now..=now + PROMISE.1).contains(&promised_ms) { now } else { promised_ms };
        let mut timekeeper = Self { served_ms, promised_ms, is_stopped: true };
        timekeeper.keep(store, now).map(|_| timekeeper)
    }

    /// Brings the stored clocks up to `now`, and says whether they had stopped.
    pub(crate) fn keep(&mut self, store: &mut Store, now: Millis) -> Result<bool, StoreError> {
        let silence = now.abs_diff(self.served_ms);
        if self.is_stopped || silence > STALL {
            let (began, promised_ms) = (Instant::now(), now + PROMISE.0);
            store.restart_clocks(self.served_ms, now, promised_ms)?;
            // With very many clocks, this work itself would look like the next stall.
            let served_ms = now + began.elapsed().as_millis() as Millis;
            *self = Self { served_ms, promised_ms, is_stopped: false };
            return Ok(true);
        }
        if silence >= BEAT.as_millis() as Millis {
            self.renew_promise(store, now).inspect_err(|_| self.stop())?;
            self.served_ms = now;
        }
        Ok(false)
    }

    /// A move could not be stored.
    pub(crate) fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// The clocks stand until a server runs again.
    pub(crate) fn leave(self, store: &mut Store) {
        let _ = store.serve_until(self.served_ms);
    }

    fn renew_promise(&mut self, store: &mut Store, now: Millis) -> Result<(), StoreError> {
        let next_flag = store.deadlines(1)?.pop().map_or(Millis::MAX, |(_, deadline)| deadline);
        let wanted = (next_flag.saturating_sub(now) / 10).clamp(PROMISE.0, PROMISE.1);
        if !(wanted / 2..=wanted).contains(&self.promised_ms.saturating_sub(now)) {
            store.serve_until(now + wanted)?;
            self.promised_ms = now + wanted;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use parlour_sitting::{Command, Holder, NewSeat, NewTable, Person, TimeControl};
    use parlour_store::Change;

    use super::*;

    const YEAR: Millis = 365 * 86_400_000;

    #[test]
    fn a_date_that_is_wrong_for_a_moment_neither_stops_a_clock_nor_costs_it_time() {
        let (mut store, start) = (Store::in_memory().unwrap(), 50 * YEAR);
        let mut timekeeper = Timekeeper::start(&mut store, start).unwrap();
        let mut new = NewTable::new("four", vec![NewSeat::Here { name: None }; 2]);
        new.clock = Some(TimeControl::for_the_game(100_000, 0));
        let host = Person::new(Holder::new("host"));
        let mut sitting = new.begin(&host, 1, start).unwrap();
        for _ in 0..2 {
            let _ = sitting.apply(&host, Command::act("4"), start).unwrap();
        }
        store.save_sitting(&Change::New { sitting, linked: true }).unwrap();

        let mut now = start;
        for (date, seconds_left) in [(50, 90), (51, 80), (50, 70), (1, 60), (50, 50)] {
            now = date * YEAR + now % YEAR;
            for _ in 0..20 {
                timekeeper.keep(&mut store, now).unwrap();
                now += 500;
            }
            timekeeper.keep(&mut store, now).unwrap();
            assert_eq!((store.deadlines(1).unwrap()[0].1 - now) / 1000, seconds_left, "in the year {date}");
        }
    }
}
