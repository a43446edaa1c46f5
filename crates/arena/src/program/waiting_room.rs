//! Bots that stay alive between games.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::process::{EXIT_GRACE, Process};

/// Each takes three threads and three of the open files that a system allows.
const MAX_WAITING: usize = 64;

/// The idle processes of one run, each with its player. They are dismissed when it is dropped.
#[derive(Default)]
pub(crate) struct WaitingRoom(Mutex<Vec<(usize, Process)>>);

impl WaitingRoom {
    fn processes(&self) -> MutexGuard<'_, Vec<(usize, Process)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for WaitingRoom {
    fn drop(&mut self) {
        let mut processes = self.processes();
        // First all the inputs, so that they leave side by side.
        for (_, process) in processes.iter_mut() {
            process.close_input();
        }
        let deadline = Instant::now() + EXIT_GRACE;
        for (_, process) in processes.iter_mut() {
            process.dismiss(deadline.saturating_duration_since(Instant::now()));
        }
    }
}

/// One player's way into a [`WaitingRoom`].
#[derive(Clone)]
pub(crate) struct WaitingPlace {
    pub(crate) room: Arc<WaitingRoom>,
    pub(crate) player: usize,
}

impl WaitingPlace {
    /// One of the player's processes, if any is waiting and still alive.
    pub(super) fn take(&self) -> Option<Process> {
        let mut processes = self.room.processes();
        let found = processes.iter().rposition(|(player, _)| *player == self.player)?;
        let (_, process) = processes.swap_remove(found);
        drop(processes);
        Some(process).filter(Process::is_running)
    }

    /// Lets `process` wait, or dismisses it if the room is full.
    pub(super) fn keep(&self, mut process: Process) {
        process.write_log();
        let mut processes = self.room.processes();
        if processes.len() < MAX_WAITING {
            processes.push((self.player, process));
        } else {
            drop(processes);
            process.dismiss(EXIT_GRACE);
        }
    }
}
