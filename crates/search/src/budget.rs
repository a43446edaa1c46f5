//! Time control.

use std::time::Duration;

use parlour_core::{Stop, Thinking};
use web_time::Instant;

use crate::threads::in_order;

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
    threads: usize,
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
        Self { deadline, ..Self::of_nodes(nodes, &thinking.stop) }
    }

    /// `nodes` nodes, or fewer if `stop` is raised. The same question then always gets the same answer.
    pub fn of_nodes(nodes: u64, stop: &Stop) -> Self {
        Self {
            spent: 0,
            next_poll: 0,
            nodes,
            deadline: None,
            stop: stop.clone(),
            exhausted: false,
            threads: 1,
        }
    }

    /// No limit, for work that has its own end.
    pub fn unlimited() -> Self {
        Self::of_nodes(u64::MAX, &Stop::default())
    }

    /// No more than `nodes` nodes, even if there is time for more.
    #[must_use]
    pub fn at_most(self, nodes: u64) -> Self {
        Self { nodes: self.nodes.min(nodes), ..self }
    }

    /// Lets [`Budget::share_out`] use so many threads, on a platform that has them.
    #[must_use]
    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Does `work` on each of `jobs`, with an equal part of the nodes that are left. If any part runs out, so
    /// does the whole budget, and there is no answer. Threads change neither the answer nor the nodes spent.
    pub fn share_out<J: Sync, T: Send>(
        &mut self,
        jobs: &[J],
        work: impl Fn(&J, &mut Self) -> T + Sync,
    ) -> Option<Vec<T>> {
        if self.exhausted {
            return None;
        }
        let nodes = self.left() / jobs.len().max(1) as u64;
        let (mut answers, mut spent, mut ran_out) = (Vec::new(), 0, false);
        let job = |job: &J| {
            let mut part = Self { spent: 0, next_poll: 0, nodes, threads: 1, ..self.clone() };
            (work(job, &mut part), part)
        };
        in_order(jobs, self.threads, job, |(answer, part)| {
            answers.push(answer);
            (spent, ran_out) = (spent + part.spent, ran_out || part.exhausted);
        });
        self.spend(spent);
        if ran_out {
            (self.nodes, self.exhausted) = (0, true);
        }
        (!ran_out).then_some(answers)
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

    /// The nodes that are left: next to no end of them, if a clock stands in their place.
    pub fn left(&self) -> u64 {
        self.nodes.saturating_sub(self.spent)
    }

    /// When the time ends, and the flag that ends it sooner, for a search that counts its own nodes.
    pub fn interruptions(&self) -> (Option<Instant>, &Stop) {
        (self.deadline, &self.stop)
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
    fn shared_work_is_the_same_on_any_threads_and_ends_when_one_part_runs_out() {
        let jobs: Vec<u64> = (0..1000).collect();
        for threads in [1, 2, 5] {
            let mut budget = Budget::new(&Thinking::new(Rng::new(0)), 1_000_000).on_threads(threads);
            assert_eq!(doubled(&mut budget, &jobs), Some(jobs.iter().map(|job| 2 * job).collect()));
            assert_eq!((budget.spent(), budget.is_exhausted()), (499_500, false));
            assert_eq!(doubled(&mut budget, &[1, 300_000]), None);
            assert!(!budget.spend(1000));
        }
    }

    #[test]
    fn a_stop_reaches_every_part() {
        let thinking = Thinking::new(Rng::new(0));
        let mut budget = Budget::new(&thinking, u64::MAX).on_threads(2);
        let endless = |(): &(), part: &mut Budget| {
            while part.spend(1) {
                thinking.stop.raise();
            }
        };
        assert_eq!(budget.share_out(&[(); 4], endless), None);
    }
}
