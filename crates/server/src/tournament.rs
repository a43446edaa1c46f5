//! The games of an arena's folder, as tables. They are never stored, so they are on nobody's list.

use std::path::Path;
use std::sync::Arc;

use parlour_api::{Code, Problem};
use parlour_arena::{ArenaError, GameLinks, WatchedRun};
use parlour_sitting::{Holder, Sitting, Status};

const ID_PREFIX: &str = "arena-";
const LINKS: GameLinks = GameLinks { replay: "t/arena-", review: "review/arena-" };

#[derive(Clone)]
pub(crate) struct Tournament(Arc<WatchedRun>);

impl Tournament {
    pub(crate) fn watch(folder: &Path) -> Result<Self, ArenaError> {
        Ok(Self(Arc::new(WatchedRun::new(folder, LINKS)?)))
    }

    /// The number of the game that a table's id stands for, if it is one of a tournament's.
    pub(crate) fn game_of(id: &str) -> Option<usize> {
        id.strip_prefix(ID_PREFIX)?.parse().ok().filter(|game| id == format!("{ID_PREFIX}{game}"))
    }

    pub(crate) async fn page(self) -> Result<String, Problem> {
        off_the_runtime(move || Ok(self.0.page())).await
    }

    /// A finished game, at which everybody is a spectator.
    pub(crate) async fn sitting(self, game: usize) -> Result<Sitting, Problem> {
        off_the_runtime(move || {
            let mut record = self.0.record(game).map_err(|_| Problem::no_such_table())?;
            record.id = Some(parlour_sitting::record_id(&record));
            // No key hashes to this.
            let sitting = Sitting::of_record(record, &Holder::new(ID_PREFIX), parlour_store::now())?;
            Some(sitting)
                .filter(|sitting| sitting.status() == Status::Over)
                .ok_or_else(Problem::no_such_table)
        })
        .await
    }
}

async fn off_the_runtime<T: Send + 'static>(
    job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tokio::task::spawn_blocking(job).await.map_err(|_| Code::Busy.because("the tournament cannot be read"))?
}
