//! Long calls that let other Python threads run, and answer Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parlour_core::Stop;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(50);

/// Does `work` without the GIL. An exception from a signal handler raises its flag, and replaces its result.
///
/// Python runs signal handlers only on its main thread, so the caller stays free for them and another thread works.
#[expect(clippy::redundant_closure_for_method_calls, reason = "the method is not generic over its lifetime")]
pub(crate) fn interruptibly<T: Send>(py: Python<'_>, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let stop = &Stop::default();
        let (running, watch) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(stop)
            })?;
            let mut signals = Ok(());
            while signals.is_ok() && watch.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                signals = Python::attach(|py| py.check_signals());
            }
            stop.raise();
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            signals.map(|()| result)
        })
    })
}
