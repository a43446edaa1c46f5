//! What the routes need of whoever runs them.
#![expect(async_fn_in_trait, reason = "the server's futures are `Send`, and a worker's are not")]

use std::pin::Pin;

use jiff::civil::Date;
use parlour_catalog::{AnyTable, OpponentSpec, Puzzle, PuzzleLog, PuzzleResult};
use parlour_core::{Options, Participant, Seat, Stop, Winners};
use parlour_sitting::{
    DatedResult, GameCopy, Glance, Holder, ImportEffect, Millis, NotebookPage, Sitting, Standings,
};
use serde::Serialize;

use crate::problem::{Code, Problem};
use crate::visitor::Visitor;

/// Where games and progress are kept.
pub trait GameStore {
    /// Unix time.
    fn now(&self) -> Millis;
    /// Stores a new table of the visitor's, and gives its id.
    async fn store_new(&self, visitor: &Visitor, sitting: Sitting) -> Result<String, Problem>;
    /// Up to `limit` of the visitor's tables that are `running`, or that are not, the latest first.
    async fn tables(&self, visitor: &Visitor, running: bool, limit: u32) -> Result<Vec<TableEntry>, Problem>;
    /// The visitor's running games against other screens, of the same kind and options as `like`.
    async fn rival_games(&self, visitor: &Visitor, like: &dyn AnyTable)
    -> Result<Vec<DatedSitting>, Problem>;
    /// The holder and the name of somebody on the visitor's list of people, if they may be challenged.
    async fn challengee(&self, _visitor: &Visitor, _id: &str) -> Result<(Holder, String), Problem> {
        Err(Code::Forbidden.because("a challenge takes a server: run `parlour serve --lan`"))
    }
    /// The visitor's results.
    async fn standings(&self, visitor: &Visitor) -> Result<Standings, Problem>;
    /// What came of the visitor's puzzles.
    async fn puzzle_log(&self, visitor: &Visitor) -> Result<PuzzleLog, Problem>;
    /// Remembers what just happened at `puzzle`, and gives the result that now holds.
    async fn note_puzzle(
        &self,
        visitor: &Visitor,
        puzzle: Puzzle,
        result: PuzzleResult,
    ) -> Result<PuzzleResult, Problem>;
    /// The pages of the visitor's notebook, the latest game first.
    async fn notebook(&self, visitor: &Visitor) -> Result<Vec<NotebookPage>, Problem>;
    /// Keeps each of `pages`, unless a later one has its id.
    async fn write_notebook(&self, visitor: &Visitor, pages: Vec<NotebookPage>) -> Result<(), Problem>;

    /// The ids of all the visitor's tables: running ones first, and then the latest.
    async fn table_ids(&self, visitor: &Visitor) -> Result<Vec<String>, Problem>;
    /// The game at a table, or else how it is damaged; `None` if it has been deleted.
    async fn copy_of(&self, table_id: &str) -> Result<Option<Result<GameCopy, String>>, Problem>;
    /// The visitor's results, the oldest first.
    async fn results(&self, visitor: &Visitor) -> Result<Vec<DatedResult>, Problem>;
    /// Refuses a visitor who makes tables too fast. A whole import counts as one.
    fn admit_import(&self, visitor: &Visitor) -> Result<(), Problem>;
    /// Puts each of `copies` [in its place](Sitting::placement), whatever other imports run, and gives its table's id.
    async fn import(
        &self,
        visitor: &Visitor,
        copies: Vec<GameCopy>,
    ) -> Result<Vec<(String, ImportEffect)>, Problem>;
    /// Adds those of `results` that the visitor lacks, and counts them.
    async fn add_results(&self, visitor: &Visitor, results: Vec<DatedResult>) -> Result<usize, Problem>;
    /// Keeps `puzzles`, which hold all that the visitor has done of them.
    async fn write_puzzles(&self, visitor: &Visitor, puzzles: PuzzleLog) -> Result<(), Problem>;
}

/// The server, or the static site's worker.
pub trait Backend {
    /// Where games and progress are kept.
    type GameStore: GameStore;

    /// Its games and progress.
    fn store(&self) -> &Self::GameStore;
    /// The day of the daily puzzles.
    fn today(&self) -> Date;
    /// The seed of tables that name none and invite nobody, if it is fixed.
    fn seed(&self) -> Option<u64>;
    /// How many threads a review may use.
    fn review_threads(&self) -> usize {
        1
    }
    /// A table as it was last stored, and its `seq`.
    async fn look(&self, id: &str, visitor: &Visitor) -> Result<(Sitting, u32), Problem>;
    /// Has the command carried out, stored and shown to whoever is at the table.
    /// Gives the table after it, and the id of any table that it made.
    async fn command(
        &self,
        id: &str,
        visitor: &Visitor,
        command: parlour_sitting::Command,
    ) -> Result<(Sitting, Option<String>), Problem>;
    /// Does `job` where it holds nobody up.
    fn think<T: Send + 'static>(
        &self,
        work: Work,
        job: impl FnOnce(&Stop) -> Result<T, Problem> + Send + 'static,
    ) -> Thought<T>;
}

/// The result of work that is under way.
pub type Thought<T> = Pin<Box<dyn Future<Output = Result<T, Problem>> + Send>>;

/// The kinds of work for the processor. A server queues each apart, so that quick work never waits for slow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Work {
    /// Replaying actions.
    Replay,
    /// One action of a computer of this level.
    Action(String),
    /// A hint, an analysis, a puzzle or random games, by this name.
    Study(&'static str),
    /// A whole game's review.
    Review,
}

/// A game, and when it began and was last stored.
#[expect(missing_docs, reason = "the type explains them")]
pub struct DatedSitting {
    pub sitting: Sitting,
    pub started_ms: Millis,
    pub updated_ms: Millis,
}

/// A line in the list of a person's games.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "the protocol's manual explains them")]
pub struct TableEntry {
    pub id: String,
    pub game: String,
    pub options: Options,
    pub players: Vec<Participant>,
    pub scores: Vec<i32>,
    pub winners: Option<Winners>,
    pub started_ms: Millis,
    pub updated_ms: Millis,
    #[serde(flatten)]
    pub glance: Glance,
}

/// Stores a new table, with each `adaptive` at the strength that fits the visitor.
pub(crate) async fn store_new(
    store: &impl GameStore,
    visitor: &Visitor,
    sitting: Sitting,
) -> Result<String, Problem> {
    store.store_new(visitor, fitted(store, visitor, sitting).await?).await
}

pub(crate) async fn fitted(
    store: &impl GameStore,
    visitor: &Visitor,
    mut sitting: Sitting,
) -> Result<Sitting, Problem> {
    for seat in Seat::all(sitting.players().len()) {
        if sitting.opponent(seat) == Some(OpponentSpec::Adaptive(None)) {
            let fitted = store.standings(visitor).await?.adaptive(sitting.table().game_name());
            sitting.replace_computer(seat, None, &OpponentSpec::Adaptive(Some(fitted)));
        }
    }
    Ok(sitting)
}
