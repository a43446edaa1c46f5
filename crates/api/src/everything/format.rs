//! The parts of the file. These are stored formats: add only fields with defaults.

use parlour_catalog::PuzzleLog;
use parlour_sitting::{DatedResult, Millis, NotebookPage, PortableTerms};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// Version 2 added the notebook, each game's own result, and the list of what is left out.
pub(super) const VERSION: u64 = 2;

/// All that is not a game.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) results: Vec<DatedResult>,
    pub(super) puzzles: PuzzleLog,
    pub(super) notebook: Vec<NotebookPage>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Game {
    pub(super) started_ms: Millis,
    pub(super) updated_ms: Millis,
    pub(super) terms: PortableTerms,
    /// Which of the file's results is this game's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) result: Option<DatedResult>,
    /// As in a record file.
    pub(super) record: Box<RawValue>,
}
