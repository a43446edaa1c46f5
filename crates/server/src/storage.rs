//! The store, kept off the async threads. Changes that arrive during one commit share the next.

use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;

use parlour_api::Problem;
use parlour_store::{Change, Saved, Store, StoreError, now};
use tokio::sync::{Semaphore, oneshot};

use crate::config::ServeError;
use crate::failure::Failure;
use crate::sync::{blocking, locked, shutting_down};
use crate::timekeeper::{BEAT, Timekeeper};

type Reply<T> = oneshot::Sender<Result<T, Problem>>;

enum Job {
    Save(Box<Change>, Reply<Saved>),
    Write(Box<dyn FnOnce(&mut Store) + Send>),
}

/// How the writing goes.
#[derive(Clone, Default)]
pub(crate) struct Condition {
    /// Why no move can be stored, if none can.
    pub(crate) problem: Option<Problem>,
    /// How often the stored clocks have been restarted.
    pub(crate) restarts: u64,
}

pub(crate) struct Storage {
    condition: Arc<Mutex<Condition>>,
    /// A room waits for each change, so the queue holds at most one for each room and request.
    jobs: mpsc::Sender<Job>,
    idle_readers: Arc<Mutex<Vec<Store>>>,
    readers: Arc<Semaphore>,
    searchers: Arc<Semaphore>,
    /// Dropped after `jobs`, which ends the thread.
    _writer: JoinOnDrop,
}

struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl Storage {
    pub(crate) const READERS: usize = 6;

    pub(crate) fn start(mut store: Store, readers: Vec<Store>) -> Result<Self, ServeError> {
        let ((jobs, queue), condition) = (mpsc::channel(), Arc::default());
        let timekeeper = Timekeeper::start(&mut store, now())?;
        let writer = Writer { store, timekeeper, condition: Arc::clone(&condition) };
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || writer.work(&queue));
        let thread = thread.map_err(ServeError::System)?;
        let half = || Arc::new(Semaphore::new(readers.len() / 2));
        let (readers, searchers, idle_readers) = (half(), half(), Arc::new(readers.into()));
        Ok(Self { condition, jobs, idle_readers, readers, searchers, _writer: JoinOnDrop(Some(thread)) })
    }

    pub(crate) fn condition(&self) -> Condition {
        locked(&self.condition).clone()
    }

    /// Returns once the change is on the disk.
    pub(crate) async fn save(&self, change: Change) -> Result<Saved, Problem> {
        self.submit(|reply| Job::Save(Box::new(change), reply)).await
    }

    pub(crate) async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Store) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Problem> {
        self.submit(|reply| {
            Job::Write(Box::new(move |store| drop(reply.send(change(store).map_err(|failure| failure.0)))))
        })
        .await
    }

    /// Reads have connections of their own, so they never hold up a commit.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Store) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Problem> {
        self.ask(&self.readers, query).await
    }

    /// A read of many games. These have only half of the connections, so that no table waits for them to load.
    pub(crate) async fn search<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Store) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Problem> {
        self.ask(&self.searchers, query).await
    }

    async fn ask<T: Send + 'static>(
        &self,
        queue: &Arc<Semaphore>,
        query: impl FnOnce(&mut Store) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Problem> {
        let (permit, idle) = (Arc::clone(queue).acquire_owned().await, Arc::clone(&self.idle_readers));
        blocking(move || {
            let mut store = locked(&idle).pop().ok_or_else(shutting_down)?;
            let answer = query(&mut store);
            locked(&idle).push(store);
            drop(permit);
            answer.map_err(|failure| failure.0)
        })
        .await
    }

    async fn submit<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, Problem> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(job(reply)).map_err(|_| shutting_down())?;
        answer.await.map_err(|_| shutting_down())?
    }
}

struct Writer {
    store: Store,
    timekeeper: Timekeeper,
    condition: Arc<Mutex<Condition>>,
}

impl Writer {
    fn work(mut self, queue: &mpsc::Receiver<Job>) {
        loop {
            let first = match queue.recv_timeout(BEAT) {
                Err(RecvTimeoutError::Disconnected) => return self.timekeeper.leave(&mut self.store),
                first => first.ok(),
            };
            let (mut changes, mut replies) = (Vec::new(), Vec::new());
            for job in first.into_iter().chain(queue.try_iter()) {
                match job {
                    Job::Save(change, reply) => {
                        changes.push(*change);
                        replies.push(reply);
                    }
                    Job::Write(write) => write(&mut self.store),
                }
            }
            let results =
                self.commit(&changes).unwrap_or_else(|error| vec![Err(self.fail(error)); replies.len()]);
            for (reply, result) in replies.into_iter().zip(results) {
                let _ = reply.send(result);
            }
        }
    }

    fn commit(&mut self, changes: &[Change]) -> Result<Vec<Result<Saved, Problem>>, StoreError> {
        if self.timekeeper.keep(&mut self.store, now())? {
            let mut condition = locked(&self.condition);
            *condition = Condition { problem: None, restarts: condition.restarts + 1 };
        }
        let results = if changes.is_empty() { Vec::new() } else { self.store.save_sittings(changes)? };
        Ok(results.into_iter().map(|result| result.map_err(|error| Failure::from(error).0)).collect())
    }

    /// Only the first failure of a run is logged, and it stands for the rest.
    fn fail(&mut self, error: StoreError) -> Problem {
        self.timekeeper.stop();
        locked(&self.condition).problem.get_or_insert_with(|| Failure::from(error).0).clone()
    }
}
