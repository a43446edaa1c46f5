//! Work for the processor: bounded in number and time, and off the async threads.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use parlour_core::Stop;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::app::locked;
use crate::limits;
use crate::problem::{Code, Problem};

/// Runs short blocking work on another thread.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| {
        tracing::error!(%error, "a worker failed");
        Err(Code::Busy.because("the server could not finish this"))
    })
}

/// Each level and each kind of study has a lane, so that quick work never queues behind slow work.
pub(crate) struct Thinkers {
    width: usize,
    lanes: Mutex<HashMap<String, Lane>>,
    kept: Arc<Semaphore>,
}

#[derive(Clone)]
pub(crate) struct Lane {
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Thinkers {
    pub(crate) fn new(width: usize) -> Self {
        let kept = Arc::new(Semaphore::new(limits::KEPT_COMPUTERS));
        Self { width: width.clamp(1, limits::STUDIES), lanes: Mutex::default(), kept }
    }

    pub(crate) fn lane(&self, name: &str) -> Lane {
        let permits = |count| Arc::new(Semaphore::new(count));
        let new = || Lane { running: permits(self.width), admitted: permits(limits::STUDIES) };
        locked(&self.lanes).entry(name.to_owned()).or_insert_with(new).clone()
    }

    /// Leave for a computer to keep its search tables until its next action.
    pub(crate) fn leave_to_stay(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.kept).try_acquire_owned().ok()
    }
}

impl Lane {
    /// Waits its turn and runs `work`, whose flag is raised after `limit` or when the future is dropped.
    pub(crate) async fn think<T: Send + 'static>(
        self,
        limit: Duration,
        work: impl FnOnce(&Stop) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let permit = self.running.acquire_owned().await;
        let guard = StopOnDrop(Stop::default());
        let stop = guard.0.clone();
        let mut result = std::pin::pin!(blocking(move || {
            let _permit = permit;
            work(&stop)
        }));
        if let Ok(in_time) = tokio::time::timeout(limit, &mut result).await {
            return in_time;
        }
        drop(guard);
        result.await
    }

    /// Like [`Lane::think`], but refuses at once if too many are waiting.
    pub(crate) async fn study<T: Send + 'static>(
        self,
        limit: Duration,
        work: impl FnOnce(&Stop) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let _place = Arc::clone(&self.admitted).try_acquire_owned().map_err(|_| {
            Code::Busy
                .because(format!("the server is working on {} of these; try again soon", limits::STUDIES))
        })?;
        self.think(limit, work).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_hours(1);

    #[expect(clippy::unnecessary_wraps, reason = "it is work for a lane")]
    fn until_stopped(stop: &Stop) -> Result<(), Problem> {
        while !stop.is_raised() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    #[tokio::test]
    async fn a_full_lane_refuses_more_holds_up_no_other_and_is_freed_when_its_askers_leave() {
        let thinkers = Thinkers::new(1);
        let slow: Vec<_> = (0..limits::STUDIES)
            .map(|_| tokio::spawn(thinkers.lane("slow").study(LONG, until_stopped)))
            .collect();
        while thinkers.lane("slow").admitted.available_permits() > 0 {
            tokio::task::yield_now().await;
        }
        assert_eq!(thinkers.lane("slow").study(LONG, |_| Ok(())).await.unwrap_err().code, Code::Busy);
        assert_eq!(thinkers.lane("quick").study(LONG, |_| Ok(1)).await, Ok(1));
        slow.iter().for_each(tokio::task::JoinHandle::abort);
        assert_eq!(thinkers.lane("slow").think(LONG, |_| Ok(2)).await, Ok(2));
    }

    #[tokio::test]
    async fn work_is_told_to_stop_at_its_limit() {
        assert_eq!(Thinkers::new(1).lane("any").think(Duration::from_millis(1), until_stopped).await, Ok(()));
    }
}
