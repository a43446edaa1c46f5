//! Time control.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use parlour_core::{Stop, Thinking};
use web_time::Instant;

/// Nodes between looks at the clock and the stop flag.
const POLL_INTERVAL: u64 = 256;

/// How much a search may still do: a number of nodes, or the time to a deadline in its place.
#[derive(Clone, Debug)]
pub struct Budget {
    spent: u64,
    next_poll: u64,
    nodes: u64,
    deadline: Option<Instant>,
    stop: Stop,
    exhausted: bool,
    helped: bool,
}

impl Budget {
    /// `nodes` nodes, or, if `thinking` has a deadline, nearly all the time to it.
    pub fn new(thinking: &Thinking, nodes: u64) -> Self {
        Self::with_time_share(thinking, nodes, 1.0)
    }

    /// As [`Budget::new`], but with only `share` (0 to 1) of the time, for a turn of several decisions.
    pub(crate) fn with_time_share(thinking: &Thinking, nodes: u64, share: f64) -> Self {
        // The margin pays for unwinding the search and answering.
        let usable = |left: Duration| left.mul_f64(0.9 * share.clamp(0.0, 1.0));
        let deadline = thinking.time_left().map(|left| Instant::now() + usable(left));
        let nodes = if deadline.is_some() { u64::MAX } else { nodes };
        Self {
            spent: 0,
            next_poll: 0,
            nodes,
            deadline,
            stop: thinking.stop.clone(),
            exhausted: false,
            helped: false,
        }
    }

    /// Says whether [`Budget::share_out`] may use a second thread, on a platform that has threads.
    #[must_use]
    pub fn with_helper(self, helped: bool) -> Self {
        Self { helped, ..self }
    }

    /// Does `work` on each of `jobs`, with an equal part of the nodes that are left. If any part runs out, so
    /// does the whole budget, and there is no answer. A helper changes neither the answer nor the nodes spent.
    pub fn share_out<J: Sync, T: Send>(
        &mut self,
        jobs: &[J],
        work: impl Fn(&J, &mut Self) -> T + Sync,
    ) -> Option<Vec<T>> {
        if self.exhausted {
            return None;
        }
        let nodes = self.nodes.saturating_sub(self.spent) / jobs.len().max(1) as u64;
        let (whole, next) = (&*self, AtomicUsize::new(0));
        let take_jobs = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let done = indices.take_while(|&index| index < jobs.len()).map(|index| {
                let mut part = Self { spent: 0, next_poll: 0, nodes, helped: false, ..whole.clone() };
                (index, work(&jobs[index], &mut part), part)
            });
            done.collect::<Vec<_>>()
        };
        let mut done = thread::scope(|scope| {
            // Where no thread can be had, as in WebAssembly, this one takes every job.
            let helper =
                whole.helped.then(|| thread::Builder::new().spawn_scoped(scope, take_jobs).ok()).flatten();
            let mut done = take_jobs();
            if let Some(helper) = helper {
                done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            done
        });
        done.sort_unstable_by_key(|(index, ..)| *index);
        self.spend(done.iter().map(|(.., part)| part.spent).sum());
        if done.iter().any(|(.., part)| part.exhausted) {
            (self.nodes, self.exhausted) = (0, true);
            return None;
        }
        Some(done.into_iter().map(|(_, answer, _)| answer).collect())
    }

    /// Counts `nodes` of work, and says whether the search may go on.
    #[inline]
    pub fn spend(&mut self, nodes: u64) -> bool {
        self.spent += nodes;
        if self.spent >= self.next_poll {
            self.poll();
        }
        !self.exhausted
    }

    fn poll(&mut self) {
        self.next_poll = (self.spent + POLL_INTERVAL).min(self.nodes);
        self.exhausted = self.spent >= self.nodes
            || self.stop.is_raised()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
    }

    /// Whether the budget has run out.
    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// The nodes counted so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Rng;

    use super::*;

    fn doubled(budget: &mut Budget, jobs: &[u64]) -> Option<Vec<u64>> {
        budget.share_out(jobs, |&job, part| {
            part.spend(job);
            2 * job
        })
    }

    #[test]
    fn shared_work_is_the_same_with_a_helper_and_ends_when_one_part_runs_out() {
        let jobs: Vec<u64> = (0..1000).collect();
        for helped in [false, true] {
            let mut budget = Budget::new(&Thinking::new(Rng::new(0)), 1_000_000).with_helper(helped);
            assert_eq!(doubled(&mut budget, &jobs), Some(jobs.iter().map(|job| 2 * job).collect()));
            assert_eq!((budget.spent(), budget.is_exhausted()), (499_500, false));
            assert_eq!(doubled(&mut budget, &[1, 300_000]), None);
            assert!(!budget.spend(1000));
        }
    }

    #[test]
    fn a_stop_reaches_every_part() {
        let thinking = Thinking::new(Rng::new(0));
        let mut budget = Budget::new(&thinking, u64::MAX).with_helper(true);
        let endless = |(): &(), part: &mut Budget| {
            while part.spend(1) {
                thinking.stop.raise();
            }
        };
        assert_eq!(budget.share_out(&[(); 4], endless), None);
    }
}
