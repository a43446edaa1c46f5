//! The computers at one table. They think on other threads, one action at a time.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use parlour_api::{Work, decide};
use parlour_catalog::Computer;
use parlour_core::Seat;
use parlour_sitting::{ComputersTurn, Decision, OpenTable, Sitting, Status};
use tokio::sync::OwnedSemaphorePermit;

use crate::thinking::{Asker, Thinkers};

/// A computer between its actions, with its leave to stay in memory.
type Resting = (Computer, OwnedSemaphorePermit);
type Thinking = BoxFuture<'static, (Decision, Option<Resting>)>;

#[derive(Default)]
pub(super) struct Computers {
    resting: HashMap<Seat, Resting>,
    thinking: Option<(ComputersTurn, Thinking)>,
}

impl Computers {
    /// Starts or stops the thinking, as the table requires.
    pub(super) fn attend(&mut self, thinkers: &Thinkers, table: &OpenTable) {
        let wanted = table.poll_computer();
        if table.sitting().status() != Status::Playing {
            *self = Self::default();
        } else if wanted.as_ref() != self.thinking.as_ref().map(|(turn, _)| turn) {
            self.thinking = wanted.map(|turn| (turn.clone(), self.start(thinkers, table.sitting(), turn)));
        }
    }

    fn start(&mut self, thinkers: &Thinkers, sitting: &Sitting, turn: ComputersTurn) -> Thinking {
        let table = Arc::clone(sitting.table());
        let (mut computer, leave) = self.resting.remove(&turn.seat).unzip();
        let leave = leave.or_else(|| thinkers.leave_to_stay());
        let work = Work::Action(turn.opponent.level().unwrap_or_default().to_owned());
        let thought = thinkers.think(Asker::Person(sitting.terms().host().clone()), work, move |stop| {
            Ok((decide(&*table, &turn, &mut computer, stop), computer.zip(leave)))
        });
        Box::pin(async { thought.await.unwrap_or_else(|problem| (Decision::failure(&problem), None)) })
    }

    /// Waits for the next action, for ever if nobody thinks. Dropping the wait loses nothing.
    pub(super) async fn decision(&mut self) -> Decision {
        let Some((turn, thinking)) = &mut self.thinking else { return std::future::pending().await };
        let (decision, resting) = thinking.await;
        if decision.action.is_err() {
            tracing::error!(opponent = %turn.opponent, "a computer failed");
        }
        self.resting.extend(resting.map(|resting| (turn.seat, resting)));
        self.thinking = None;
        decision
    }
}
