//! Work that is done off the drawing thread.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};

use parlour_core::Stop;

/// What the screen waits for.
pub(crate) enum Event {
    Terminal(crossterm::event::Event),
    /// A job has something to show.
    Wake,
    /// The terminal has gone, or a signal asks for the end.
    Stop(Option<i32>),
}

/// Makes the screen look again. It does so when dropped, too, so even a panic is noticed.
#[derive(Clone)]
pub(crate) struct Waker(pub(crate) Sender<Event>);

impl Waker {
    fn wake(&self) {
        // Nobody listens once the program is ending.
        let _ = self.0.send(Event::Wake);
    }
}

impl Drop for Waker {
    fn drop(&mut self) {
        self.wake();
    }
}

/// The working thread's end of a [`Job`].
pub(crate) struct Reporter<T> {
    // Dropped in this order, so that the woken screen finds the channel closed.
    reports: Sender<T>,
    waker: Waker,
    pub(crate) stop: Stop,
}

impl<T> Reporter<T> {
    /// Hands the screen a result so far.
    pub(crate) fn report(&self, report: T) {
        if self.reports.send(report).is_ok() {
            self.waker.wake();
        }
    }
}

/// A thread that is told to stop, and waited for, when this is dropped.
pub(crate) struct Job<T> {
    reports: Receiver<T>,
    stop: Stop,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(waker: &Waker, work: impl FnOnce(&Reporter<T>) -> T + Send + 'static) -> Self {
        let (sender, reports) = mpsc::channel();
        let stop = Stop::default();
        let reporter = Reporter { reports: sender, waker: waker.clone(), stop: stop.clone() };
        Self { reports, stop, thread: Some(thread::spawn(move || reporter.report(work(&reporter)))) }
    }

    /// The newest report since the last call.
    pub(crate) fn latest(&mut self) -> Option<T> {
        let mut latest = None;
        loop {
            match self.reports.try_recv() {
                Ok(report) => latest = Some(report),
                Err(TryRecvError::Empty) => return latest,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            resume_unwind(panic);
        }
        latest
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.raise();
        // A panic in abandoned work has been printed already.
        drop(self.thread.take().map(JoinHandle::join));
    }
}
