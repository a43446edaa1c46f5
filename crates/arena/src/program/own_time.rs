//! A program's own time: a clock that stops while the program is ready to run and is given no processor.
//!
//! So it is charged for its processor time and for its sleep, and never more than by the wall. The figures come
//! from Linux's `/proc`. Where there is none, the clock never stops.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

/// The unit of `/proc`'s times.
const TICK: Duration = Duration::from_millis(10);
/// However starved a program is, its clock runs at this fraction of the wall's at least.
const SLOWEST: u32 = 20;
/// The least time between two searches for the processes that a program has started.
const SEARCH_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct OwnTime {
    group: u32,
    members: Vec<u32>,
    searched: Option<Instant>,
    looked: Instant,
    used: Duration,
    /// Processor time comes in ticks, so a look may see more of it than has passed. The next pays for that.
    unbilled: Duration,
    kept_waiting: Duration,
}

struct Status {
    is_ready: bool,
    group: u32,
    used: Duration,
}

impl Status {
    /// Reads the `stat` of a process or thread, as proc(5) describes it.
    fn of(folder: impl AsRef<Path>) -> Option<Self> {
        let text = fs::read_to_string(folder.as_ref().join("stat")).ok()?;
        let fields: Vec<_> = text.rsplit_once(')')?.1.split_whitespace().collect();
        // Its own user and system time, and those of the children that it has waited for.
        let ticks = fields.get(11..15)?.iter().map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<u32>>()?;
        Some(Self { is_ready: fields[0] == "R", group: fields[2].parse().ok()?, used: TICK * ticks })
    }
}

fn entries(folder: &str) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

impl OwnTime {
    /// The clock of the process group that `leader` leads.
    pub(super) fn of(leader: u32) -> Self {
        let (looked, zero) = (Instant::now(), Duration::ZERO);
        Self {
            group: leader,
            members: vec![leader],
            searched: None,
            looked,
            used: zero,
            unbilled: zero,
            kept_waiting: zero,
        }
    }

    pub(super) fn now(&self) -> Instant {
        Instant::now().checked_sub(self.kept_waiting).unwrap_or_else(Instant::now)
    }

    /// Forgets the time since the last look, in which nothing was asked of the program.
    pub(super) fn resume(&mut self) {
        self.looked = Instant::now();
    }

    /// Gives back what the program has waited for a processor since the last look.
    pub(super) fn look(&mut self) {
        let passed = self.looked.elapsed();
        if passed < TICK {
            return;
        }
        self.looked += passed;
        let is_ready = self.is_ready() || (self.find_members() && self.is_ready());
        let statuses = self.members.iter().filter_map(|pid| Status::of(format!("/proc/{pid}")));
        let used = statuses.map(|status| status.used).sum();
        self.charge(passed, used, is_ready);
    }

    fn charge(&mut self, passed: Duration, used: Duration, is_ready: bool) {
        let due = self.unbilled + used.saturating_sub(std::mem::replace(&mut self.used, used));
        let charged = if is_ready { due.clamp(passed / SLOWEST, passed) } else { passed };
        self.unbilled = due.saturating_sub(charged).min(2 * TICK);
        self.kept_waiting += passed.saturating_sub(charged);
    }

    fn is_ready(&self) -> bool {
        let mut threads = self.members.iter().flat_map(|pid| entries(&format!("/proc/{pid}/task")));
        threads.any(|thread| Status::of(thread.path()).is_some_and(|status| status.is_ready))
    }

    /// Says whether it was time to search again.
    fn find_members(&mut self) -> bool {
        if self.searched.is_some_and(|searched| searched.elapsed() < SEARCH_INTERVAL) {
            return false;
        }
        let member = |entry: fs::DirEntry| {
            let pid = entry.file_name().to_str()?.parse().ok()?;
            (Status::of(entry.path())?.group == self.group).then_some(pid)
        };
        self.members = entries("/proc").filter_map(member).collect();
        self.searched = Some(Instant::now());
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds charged for a second in which a program gets `percent` of a processor.
    fn charged(percent: u32, is_ready: bool) -> u128 {
        let mut time = OwnTime::of(0);
        for look in 1..=50 {
            time.charge(2 * TICK, TICK * (2 * look * percent / 100), is_ready);
        }
        1000 - time.kept_waiting.as_millis()
    }

    #[test]
    fn a_program_pays_for_its_work_and_its_sleep_but_not_for_its_neighbours() {
        assert_eq!([charged(100, true), charged(400, true), charged(0, false)], [1000; 3]);
        assert!((250..290).contains(&charged(25, true)));
        assert_eq!(charged(0, true), 50);
    }
}
