//! Work shared among threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Does `work` on each of `items`, on this thread and up to `threads - 1` others.
pub(crate) fn on_threads<I: Iterator + Send>(threads: usize, items: I, work: impl Fn(I::Item) + Sync) {
    if threads <= 1 {
        return items.for_each(work);
    }
    let queue = Mutex::new(items);
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(next).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, the others do that one's share.
            let _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}
