//! Waiting for other tasks and threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use parlour_api::{Code, Problem};
use tokio::sync::watch;

pub(crate) async fn until_closing(closing: &mut watch::Receiver<bool>) {
    let _ = closing.wait_for(|&closing| closing).await;
}

pub(crate) fn shutting_down() -> Problem {
    Code::Busy.because("the server is shutting down")
}

/// A panic in one request must not take the others down, and no lock here guards half-done work.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs blocking work on another thread.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| {
        tracing::error!(%error, "a worker failed");
        Err(Code::Busy.because("the server could not finish this"))
    })
}
