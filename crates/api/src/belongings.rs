//! All that one person has in a backend.
#![expect(missing_docs, reason = "their names say it")]

use parlour_coach::PuzzleLog;
use parlour_sitting::{Millis, Sitting, SoloResult};
use serde::{Deserialize, Serialize};

pub struct Belongings {
    pub games: Vec<DatedSitting>,
    /// The oldest first.
    pub results: Vec<DatedOutcome>,
    pub puzzles: PuzzleLog,
}

pub struct DatedSitting {
    pub sitting: Sitting,
    pub started_ms: Millis,
    pub updated_ms: Millis,
}

/// This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub struct DatedOutcome {
    pub finished_ms: Millis,
    pub outcome: SoloResult,
}
