//! What the games of one run share, beside the settings.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use parlour_core::Stop;

use crate::program::{Conditions, WaitingPlace, WaitingRoom};

/// A diagnosis takes seconds, so a player that forfeits game after game gets only its first few.
const DIAGNOSED_FORFEITS: usize = 3;

pub(crate) struct RunContext<'a> {
    /// The folder for programs' standard error.
    pub(crate) logs: Option<&'a Path>,
    pub(crate) stop: &'a Stop,
    /// Whether the games are there to check a program.
    pub(crate) is_checkup: bool,
    pub(crate) measures_luck: bool,
    room: Arc<WaitingRoom>,
    /// How often each player has forfeited here.
    forfeits: Mutex<HashMap<usize, usize>>,
}

impl<'a> RunContext<'a> {
    pub(crate) fn new(logs: Option<&'a Path>, stop: &'a Stop) -> Self {
        Self {
            logs,
            stop,
            is_checkup: false,
            measures_luck: false,
            room: Arc::default(),
            forfeits: Mutex::default(),
        }
    }

    /// The conditions that follow from the run so far.
    pub(crate) fn conditions(&self, player: usize, deal: Option<u64>) -> Conditions {
        let diagnose = self.forfeits().get(&player).is_none_or(|&count| count < DIAGNOSED_FORFEITS);
        Conditions {
            diagnose,
            place: Some(WaitingPlace::new(&self.room, player, deal)),
            ..Conditions::default()
        }
    }

    pub(crate) fn count_forfeit(&self, player: usize) {
        *self.forfeits().entry(player).or_default() += 1;
    }

    fn forfeits(&self) -> MutexGuard<'_, HashMap<usize, usize>> {
        self.forfeits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where the standard error of the player at this place in the settings goes, in the folder `logs`.
pub(crate) fn log_of(player: usize, name: &str, logs: &Path) -> PathBuf {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    logs.join(format!("{}-{}.log", player + 1, name.chars().take(48).collect::<String>()))
}
