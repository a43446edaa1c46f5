//! What a program is started with, and what it leaves behind.

use std::sync::mpsc::Sender;
use std::time::Duration;

use super::clock::START_GRACE;
use super::errors::Log;
use super::launch::Launch;
use super::waiting_room::WaitingPlace;

/// The conditions that a program plays one game under.
#[derive(Clone, Default)]
pub(crate) struct Conditions {
    /// Its time for a turn, in place of any deadline that it is handed.
    pub(crate) time: Option<Duration>,
    pub(crate) log: Option<Log>,
    /// Whether to spend a few seconds on finding out why a reply did not come.
    pub(crate) diagnose: bool,
    /// Where it may wait for its next game, if it offers to.
    pub(crate) place: Option<WaitingPlace>,
    /// Keeps any files that were unpacked for it.
    #[expect(dead_code, reason = "it is held, and not read")]
    pub(crate) launch: Option<Launch>,
    /// Who is told how it left.
    pub(crate) departures: Option<Sender<Departure>>,
}

/// What came to light about a program once its game was over.
#[derive(Debug, Default)]
pub(crate) struct Departure {
    /// What went wrong, such as a crash, that it did not forfeit for.
    pub(crate) fault: Option<String>,
    /// The replies that it wrote beyond one for each question.
    pub(crate) unread: Vec<String>,
}

impl Conditions {
    /// How long it may take over what is not a move.
    pub(super) fn patience(&self) -> Duration {
        self.time.unwrap_or_default().max(START_GRACE)
    }

    pub(crate) fn report(&self, departure: Departure) {
        if let Some(departures) = &self.departures {
            let _ = departures.send(departure);
        }
    }
}
