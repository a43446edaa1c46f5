//! The computers at one table. They think on other threads, one paced action at a time.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use parlour_api::{Decision, Work};
use parlour_catalog::{Computer, OpponentSpec};
use parlour_core::Seat;
use parlour_sitting::{Sitting, Status};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep_until};

use crate::thinking::{Asker, Thinkers};

/// A computer between its actions, with its leave to stay in memory.
type Resting = (Computer, OwnedSemaphorePermit);

#[derive(Default)]
pub(super) struct Computers {
    resting: HashMap<Seat, Resting>,
    thinking: Option<BoxFuture<'static, (Decision, Seat, Option<Resting>)>>,
}

impl Computers {
    pub(super) fn are_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// Starts or stops the thinking, as the table requires. No action comes before it is `due`.
    pub(super) fn attend(&mut self, thinkers: &Thinkers, sitting: &Sitting, watched: bool, due: Instant) {
        if sitting.status() != Status::Playing || !(watched || sitting.plays_on_unwatched()) {
            *self = Self::default();
        } else if let Some(mover) = sitting.computer_to_move() {
            if self.thinking.is_none() {
                self.start(thinkers, sitting, mover, due);
            }
        } else {
            self.interrupt();
        }
    }

    fn start(&mut self, thinkers: &Thinkers, sitting: &Sitting, mover: (Seat, OpponentSpec), due: Instant) {
        let (table, seat) = (Arc::clone(sitting.table()), mover.0);
        let (mut computer, leave) = self.resting.remove(&seat).unzip();
        let leave = leave.or_else(|| thinkers.leave_to_stay());
        let work = Work::Action(mover.1.level().unwrap_or_default().to_owned());
        let thought = thinkers.think(Asker::Person(sitting.terms().host().clone()), work, move |stop| {
            Ok((Decision::think(&*table, &mover, &mut computer, stop), computer.zip(leave)))
        });
        self.thinking = Some(Box::pin(async move {
            let (decision, resting) =
                thought.await.unwrap_or_else(|problem| (Decision::failure(&problem), None));
            sleep_until(due).await;
            (decision, seat, resting)
        }));
    }

    /// The position has changed under the thinker.
    pub(super) fn interrupt(&mut self) {
        self.thinking = None;
    }

    /// Waits for the next action, for ever if nobody thinks. Dropping the wait loses nothing.
    pub(super) async fn decision(&mut self) -> Decision {
        let Some(thinking) = &mut self.thinking else { return std::future::pending().await };
        let (decision, seat, resting) = thinking.await;
        self.thinking = None;
        self.resting.extend(resting.map(|resting| (seat, resting)));
        decision
    }
}
