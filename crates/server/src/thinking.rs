//! Work for the processor: bounded in number and time, shared fairly, and off the async threads.
//!
//! A job first waits in its asker's own queue, and only then in the lane for its kind. So however much one
//! person asks for, they have only a few jobs running, and none standing before anybody else's.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};
use std::net::IpAddr;
use std::sync::{Arc, Mutex, Weak};

use parlour_api::limits::{REVIEW, THINKING};
use parlour_api::{Code, Problem, Work};
use parlour_core::Stop;
use parlour_sitting::Holder;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::limits;
use crate::sync::{blocking, locked};

/// Studies take long, so a lane of them is wide enough for this many people even on a small machine.
const STUDENTS: usize = 4;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Asker {
    Person(Holder),
    Address(IpAddr),
}

type Queues = HashMap<(Asker, Discriminant<Work>), Weak<Semaphore>>;

pub(crate) struct Thinkers {
    width: usize,
    lanes: Mutex<HashMap<Work, Arc<Semaphore>>>,
    /// Each job holds one reference to its queue, so a queue knows its length and goes with its last job.
    queues: Mutex<Queues>,
    kept: Arc<Semaphore>,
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
        Self {
            width: width.clamp(1, limits::STUDIES),
            lanes: Mutex::default(),
            queues: Mutex::default(),
            kept,
        }
    }

    /// A person's jobs of one kind take half of the width, so with two threads each their reviews can fill it.
    pub(crate) fn review_threads(&self) -> usize {
        self.width.min(2)
    }

    /// Leave for a computer to keep its search tables until its next action.
    pub(crate) fn leave_to_stay(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.kept).try_acquire_owned().ok()
    }

    fn queue(&self, asker: Asker, work: &Work) -> Result<Arc<Semaphore>, Problem> {
        let (mut queues, key) = (locked(&self.queues), (asker, discriminant(work)));
        let queue = queues.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            queues.retain(|_, queue| queue.strong_count() > 0);
            let queue = Arc::new(Semaphore::new((self.width / 2).max(1)));
            queues.insert(key, Arc::downgrade(&queue));
            queue
        });
        let most = limits::STUDIES;
        if matches!(work, Work::Study(_) | Work::Review) && Arc::strong_count(&queue) > most {
            return Err(Code::Busy
                .because(format!("the server is working on {most} of these for you; try again soon")));
        }
        Ok(queue)
    }

    fn lane(&self, work: Work) -> Arc<Semaphore> {
        let width = if matches!(work, Work::Action(_)) { self.width } else { self.width.max(STUDENTS) };
        Arc::clone(locked(&self.lanes).entry(work).or_insert_with(|| Arc::new(Semaphore::new(width))))
    }

    /// Waits its turn and runs `job`, whose flag is raised at its limit of time or when the future is dropped.
    pub(crate) fn think<T: Send + 'static, J: FnOnce(&Stop) -> Result<T, Problem> + Send + 'static>(
        &self,
        asker: Asker,
        work: Work,
        job: J,
    ) -> impl Future<Output = Result<T, Problem>> + Send + use<T, J> {
        let limit = if work == Work::Review { REVIEW } else { THINKING };
        let (queue, lane) = (self.queue(asker, &work), self.lane(work));
        async move {
            let permits = (queue?.acquire_owned().await, lane.acquire_owned().await);
            let guard = StopOnDrop(Stop::default());
            let stop = guard.0.clone();
            let mut result = std::pin::pin!(blocking(move || {
                let _permits = permits;
                job(&stop)
            }));
            if let Ok(in_time) = tokio::time::timeout(limit, &mut result).await {
                return in_time;
            }
            drop(guard);
            result.await
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn asker(name: &str) -> Asker {
        Asker::Person(Holder::new(name))
    }

    #[expect(clippy::unnecessary_wraps, reason = "it is a job")]
    fn until_stopped(stop: &Stop) -> Result<(), Problem> {
        while !stop.is_raised() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    #[tokio::test]
    async fn a_greedy_asker_is_refused_more_and_holds_up_nobody_else() {
        let thinkers = Thinkers::new(2);
        for work in [Work::Review, Work::Action("hard".to_owned())] {
            let greedy = || thinkers.think(asker("greedy"), work.clone(), until_stopped);
            let jobs: Vec<_> = (0..limits::STUDIES).map(|_| tokio::spawn(greedy())).collect();
            tokio::task::yield_now().await;
            if work == Work::Review {
                assert_eq!(greedy().await.unwrap_err().code, Code::Busy);
            }
            assert_eq!(thinkers.think(asker("modest"), work.clone(), |_| Ok(1)).await, Ok(1));
            for job in jobs {
                job.abort();
                assert!(job.await.unwrap_err().is_cancelled(), "the modest job waited for one to end");
            }
            assert_eq!(thinkers.think(asker("greedy"), work, |_| Ok(2)).await, Ok(2));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn work_is_told_to_stop_at_its_limit() {
        let job = tokio::spawn(Thinkers::new(1).think(asker("any"), Work::Replay, until_stopped));
        tokio::task::yield_now().await;
        tokio::time::advance(THINKING).await;
        assert_eq!(job.await.unwrap(), Ok(()));
    }
}
