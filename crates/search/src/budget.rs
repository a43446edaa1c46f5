//! Time control.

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
        Self { spent: 0, next_poll: 0, nodes, deadline, stop: thinking.stop.clone(), exhausted: false }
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
