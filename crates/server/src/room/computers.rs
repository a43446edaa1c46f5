//! The computers at one table. They think on other threads, one paced action at a time.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::BoxFuture;
use parlour_catalog::Computer;
use parlour_core::Seat;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep_until};

use super::Snapshot;
use crate::app::App;
use crate::limits;
use crate::problem::invalid;
use crate::sitting::Status;

pub(super) struct Decision {
    pub(super) seat: Seat,
    /// The action, or why there is none.
    pub(super) action: Result<String, String>,
    pub(super) remark: Option<String>,
}

/// A computer between its actions, with its leave to stay in memory.
type Resting = (Computer, OwnedSemaphorePermit);

#[derive(Default)]
pub(super) struct Computers {
    resting: HashMap<Seat, Resting>,
    thinking: Option<BoxFuture<'static, (Decision, Option<Resting>)>>,
}

impl Computers {
    /// Starts or stops the thinking, as the table requires. No action comes before `earliest`.
    pub(super) fn attend(&mut self, app: &App, now: &Snapshot, watched: bool, earliest: Instant) {
        let sitting = &now.sitting;
        if !watched || sitting.terms.paused || sitting.status() != Status::Playing {
            *self = Self::default();
        } else if self.thinking.is_none()
            && let Some(seat) = sitting.table.to_move().seat()
            && let Some(opponent) = sitting.opponent(seat)
        {
            self.start(app, now, seat, opponent.to_owned(), earliest);
        }
    }

    fn start(&mut self, app: &App, now: &Snapshot, seat: Seat, opponent: String, earliest: Instant) {
        let table = now.sitting.table.clone();
        let (computer, leave) = self.resting.remove(&seat).unzip();
        let leave = leave.or_else(|| app.thinkers.leave_to_stay());
        let level = opponent.split(':').next().unwrap_or_default().trim().to_lowercase();
        let thought = app.thinkers.lane(&level).think(limits::THINKING, move |stop| {
            let seat_one =
                || parlour_catalog::game(table.game_name())?.opponent(&opponent).map(Computer::new);
            let mut computer = computer.map_or_else(seat_one, Ok).map_err(invalid)?;
            let action = computer.decide(&*table.view(Some(seat)), table.thinking(seat).stopped_by(stop));
            Ok((action.map_err(invalid)?, computer.remark(), leave.map(|leave| (computer, leave))))
        });
        let due = earliest.max(now.changed + Duration::from_millis(now.sitting.terms.settings.pace_ms));
        self.thinking = Some(Box::pin(async move {
            let thought = thought.await;
            sleep_until(due).await;
            match thought {
                Ok((action, remark, resting)) => (Decision { seat, action: Ok(action), remark }, resting),
                Err(problem) => (Decision { seat, action: Err(problem.to_string()), remark: None }, None),
            }
        }));
    }

    /// The position has changed under the thinker.
    pub(super) fn interrupt(&mut self) {
        self.thinking = None;
    }

    /// Waits for the next action, for ever if nobody thinks. Dropping the wait loses nothing.
    pub(super) async fn decision(&mut self) -> Decision {
        let Some(thinking) = &mut self.thinking else { return std::future::pending().await };
        let (decision, resting) = thinking.await;
        self.thinking = None;
        self.resting.extend(resting.map(|resting| (decision.seat, resting)));
        decision
    }
}
