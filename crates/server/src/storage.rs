//! The store, kept off the async threads. Changes that arrive during one commit share the next.

use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use parlour_store::{Bookmark, RoomChange, Store};
use tokio::sync::oneshot;

use crate::problem::Problem;
use crate::thinking::blocking;

type Reply = oneshot::Sender<Result<Bookmark, Problem>>;
type Reader = Arc<tokio::sync::Mutex<Store>>;

enum Job {
    Save(RoomChange, Reply),
    Write(Box<dyn FnOnce(&mut Store) + Send>),
}

pub(crate) struct Storage {
    /// A room waits for each change, so the queue holds at most one for each room and request.
    jobs: mpsc::Sender<Job>,
    reader: Reader,
    searcher: Reader,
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
    pub(crate) fn start(writer: Store, [reader, searcher]: [Store; 2]) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || work(writer, &queue))?;
        Ok(Self {
            jobs,
            reader: Arc::new(reader.into()),
            searcher: Arc::new(searcher.into()),
            _writer: JoinOnDrop(Some(thread)),
        })
    }

    /// Returns once the change is on the disk.
    pub(crate) async fn save(&self, change: RoomChange) -> Result<Bookmark, Problem> {
        self.submit(|reply| Job::Save(change, reply)).await
    }

    pub(crate) async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Store) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.submit(|reply| Job::Write(Box::new(move |store| drop(reply.send(change(store)))))).await
    }

    /// Reads have a connection of their own, so they never hold up a commit.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Store) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        ask(&self.reader, query).await
    }

    /// A read of many games, on yet another connection, so that no table waits for it to load.
    pub(crate) async fn search<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Store) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        ask(&self.searcher, query).await
    }

    async fn submit<T>(
        &self,
        job: impl FnOnce(oneshot::Sender<Result<T, Problem>>) -> Job,
    ) -> Result<T, Problem> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(job(reply)).map_err(|_| Problem::closing())?;
        answer.await.map_err(|_| Problem::closing())?
    }
}

async fn ask<T: Send + 'static>(
    reader: &Reader,
    query: impl FnOnce(&mut Store) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    let mut store = Arc::clone(reader).lock_owned().await;
    blocking(move || query(&mut store)).await
}

fn work(mut store: Store, queue: &mpsc::Receiver<Job>) {
    while let Ok(first) = queue.recv() {
        let (mut changes, mut replies) = (Vec::new(), Vec::new());
        for job in std::iter::once(first).chain(queue.try_iter()) {
            match job {
                Job::Save(change, reply) => {
                    changes.push(change);
                    replies.push(reply);
                }
                Job::Write(write) => write(&mut store),
            }
        }
        if !changes.is_empty() {
            commit(&mut store, &changes, replies);
        }
    }
}

fn commit(store: &mut Store, changes: &[RoomChange], replies: Vec<Reply>) {
    let results = match store.save_rooms(changes) {
        Ok(results) => results.into_iter().map(|result| result.map_err(Problem::from)).collect(),
        Err(error) => vec![Err(Problem::from(error)); replies.len()],
    };
    for (reply, result) in replies.into_iter().zip(results) {
        let _ = reply.send(result);
    }
}
