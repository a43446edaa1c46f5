//! Bots that stay alive between games.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::process::{EXIT_GRACE, Process};

/// Each takes three threads and three of the open files that a system allows.
const MAX_WAITING: usize = 64;

struct Waiting {
    player: usize,
    deals_seen: HashSet<u64>,
    process: Process,
}

/// The idle processes of one run. They are dismissed when it is dropped.
#[derive(Default)]
pub(crate) struct WaitingRoom(Mutex<Vec<Waiting>>);

impl WaitingRoom {
    fn processes(&self) -> MutexGuard<'_, Vec<Waiting>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for WaitingRoom {
    fn drop(&mut self) {
        let mut processes = self.processes();
        // First all the inputs, so that they leave side by side.
        for Waiting { process, .. } in processes.iter_mut() {
            process.close_input();
        }
        let deadline = Instant::now() + EXIT_GRACE;
        for Waiting { process, .. } in processes.iter_mut() {
            process.dismiss(deadline.saturating_duration_since(Instant::now()));
        }
    }
}

/// One player's way out of a [`WaitingRoom`] for one game, and back.
#[derive(Clone)]
pub(crate) struct WaitingPlace {
    room: Arc<WaitingRoom>,
    player: usize,
    deal: Option<u64>,
    deals_seen: HashSet<u64>,
}

impl WaitingPlace {
    /// `deal` stands for the game's dice and tiles, if it has any.
    pub(crate) fn new(room: &Arc<WaitingRoom>, player: usize, deal: Option<u64>) -> Self {
        Self { room: Arc::clone(room), player, deal, deals_seen: HashSet::new() }
    }

    /// A living process of the player's that has not seen this deal, from which it would know its rival's hand.
    pub(super) fn take(&mut self) -> Option<Process> {
        let mut processes = self.room.processes();
        let is_fit = |waiting: &Waiting| {
            waiting.player == self.player && self.deal.is_none_or(|deal| !waiting.deals_seen.contains(&deal))
        };
        let found = processes.iter().rposition(is_fit)?;
        let Waiting { deals_seen, process, .. } = processes.swap_remove(found);
        drop(processes);
        self.deals_seen = deals_seen;
        Some(process).filter(Process::is_running)
    }

    /// Lets `process` wait, or dismisses it if the room is full.
    pub(super) fn keep(mut self, mut process: Process) {
        process.write_log();
        self.deals_seen.extend(self.deal);
        let mut processes = self.room.processes();
        if processes.len() < MAX_WAITING {
            processes.push(Waiting { player: self.player, deals_seen: self.deals_seen, process });
        } else {
            drop(processes);
            process.dismiss(EXIT_GRACE);
        }
    }
}
