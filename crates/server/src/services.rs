//! The disk and the processor, as routes and tables both use them.

use parlour_api::limits::LISTED_TABLES;
use parlour_api::{Code, DatedSitting, GameStore, Problem, TableEntry, Visitor, digest};
use parlour_catalog::{AnyTable, Puzzle, PuzzleLog, PuzzleResult};
use parlour_sitting::{
    DatedResult, GameCopy, Holder, ImportEffect, Millis, NotebookPage, Person, Sitting, Standings, Status,
};
use parlour_store::{Change, Listed, Store, StoreError, Summary};
use tokio::sync::Semaphore;

use crate::rate::Limiter;
use crate::storage::Storage;
use crate::thinking::Thinkers;
use crate::tournament::Tournament;
use crate::{limits, people};

pub(crate) struct Services {
    pub(crate) storage: Storage,
    pub(crate) thinkers: Thinkers,
    pub(crate) tournament: Option<Tournament>,
    /// A permit for each KiB of imports that may wait on the disk.
    pub(crate) upload_room: Semaphore,
    new_tables: Limiter<Holder>,
}

/// How a key is known here: by its hash.
pub(crate) fn hash_of_key(key: &str) -> Result<Holder, Problem> {
    if (32..=128).contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        Ok(Holder::new(&digest(&key.to_ascii_lowercase())))
    } else {
        Err(Code::Key.because("a key is 32 to 128 hexadecimal digits"))
    }
}

impl Services {
    pub(crate) fn new(storage: Storage, threads: usize, tournament: Option<Tournament>) -> Self {
        Self {
            tournament,
            storage,
            thinkers: Thinkers::new(threads),
            upload_room: Semaphore::new(limits::UPLOADED_KIB),
            new_tables: Limiter::new(limits::NEW_TABLES_OF_A_KEY),
        }
    }

    /// The same visitor, once they have shown `key`.
    pub(crate) async fn identify(&self, visitor: Visitor, key: Option<&str>) -> Result<Visitor, Problem> {
        let Some(key) = key.map(hash_of_key).transpose()? else { return Ok(visitor) };
        self.storage
            .read(move |store| Ok(Visitor { person: store.person(key.as_str())?, key: Some(key), ..visitor }))
            .await
    }
}

/// `None` for a damaged game.
fn entry(listed: Listed, person: &Person) -> Option<TableEntry> {
    let glance = listed.glance(person)?;
    let Summary { game, options, players, scores, winners, started_ms, updated_ms, .. } = listed.summary;
    let [started_ms, updated_ms] = [started_ms, updated_ms].map(i64::cast_unsigned);
    Some(TableEntry {
        id: listed.table_id,
        game,
        options,
        players,
        scores,
        winners,
        started_ms,
        updated_ms,
        glance,
    })
}

/// `None` for a damaged game.
fn load(store: &mut Store, Listed { summary, .. }: &Listed) -> Option<DatedSitting> {
    let [started_ms, updated_ms] = [summary.started_ms, summary.updated_ms].map(i64::cast_unsigned);
    Some(DatedSitting { sitting: store.sitting(summary.id).ok()?.sitting, started_ms, updated_ms })
}

impl GameStore for Services {
    fn now(&self) -> Millis {
        parlour_store::now()
    }

    async fn store_new(&self, visitor: &Visitor, sitting: Sitting) -> Result<String, Problem> {
        self.new_tables.take(visitor.holder()?.clone())?;
        let game = sitting.table().game_name();
        let saved = self.storage.save(Change::New { sitting, linked: true }).await?;
        // An id lets its reader in, so the log has only the game's number.
        tracing::info!(game, number = %saved.bookmark.id(), "new table");
        Ok(saved.table_id)
    }

    async fn tables(&self, visitor: &Visitor, running: bool, limit: u32) -> Result<Vec<TableEntry>, Problem> {
        let person = visitor.key().map(|_| visitor.person.clone())?;
        self.storage
            .search(move |store| {
                let tables = store.tables_of(&person, running, limit)?;
                Ok(tables.into_iter().filter_map(|listed| entry(listed, &person)).collect())
            })
            .await
    }

    async fn rival_games(
        &self,
        visitor: &Visitor,
        like: &dyn AnyTable,
    ) -> Result<Vec<DatedSitting>, Problem> {
        let (person, game, options) = (visitor.person.clone(), like.game_name(), like.options().clone());
        self.storage
            .search(move |store| {
                let is_rival = |listed: &Listed| {
                    let glance = listed.glance(&person).filter(|glance| glance.status == Status::Playing);
                    (listed.summary.game == game && listed.summary.options == options)
                        && glance.is_some_and(|glance| glance.with_others && !glance.yours.is_empty())
                };
                let rivals = store.tables_of(&person, true, LISTED_TABLES)?.into_iter().filter(is_rival);
                Ok(rivals.filter_map(|listed| load(store, &listed)).collect())
            })
            .await
    }

    async fn challengee(&self, visitor: &Visitor, id: &str) -> Result<(Holder, String), Problem> {
        let rival = people::find(&self.storage, visitor, id).await?;
        people::check_welcome(&self.storage, visitor, vec![rival.holder.clone()]).await?;
        Ok((rival.holder, rival.name))
    }

    async fn standings(&self, visitor: &Visitor) -> Result<Standings, Problem> {
        let holder = visitor.holder()?.clone();
        self.storage.search(move |store| Ok(store.standings(&holder)?)).await
    }

    async fn puzzle_log(&self, visitor: &Visitor) -> Result<PuzzleLog, Problem> {
        let holder = visitor.holder()?.clone();
        self.storage.search(move |store| Ok(store.puzzle_log(&holder)?)).await
    }

    async fn note_puzzle(
        &self,
        visitor: &Visitor,
        puzzle: Puzzle,
        result: PuzzleResult,
    ) -> Result<PuzzleResult, Problem> {
        let holder = visitor.holder()?.clone();
        self.storage.write(move |store| Ok(store.note_puzzle(&holder, &puzzle, result)?)).await
    }

    async fn notebook(&self, visitor: &Visitor) -> Result<Vec<NotebookPage>, Problem> {
        let holder = visitor.holder()?.clone();
        self.storage.search(move |store| Ok(store.notebook(&holder)?)).await
    }

    async fn write_notebook(&self, visitor: &Visitor, pages: Vec<NotebookPage>) -> Result<(), Problem> {
        let holder = visitor.holder()?.clone();
        self.storage.write(move |store| Ok(store.write_notebook(&holder, &pages)?)).await
    }

    async fn table_ids(&self, visitor: &Visitor) -> Result<Vec<String>, Problem> {
        let person = visitor.person.clone();
        self.storage.search(move |store| Ok(store.table_ids(&person)?)).await
    }

    async fn copy_of(&self, table_id: &str) -> Result<Option<Result<GameCopy, String>>, Problem> {
        let table_id = table_id.to_owned();
        self.storage
            .search(move |store| match store.find_table(&table_id)?.map(|id| store.copy(id)) {
                None | Some(Err(StoreError::NoSuchGame(_))) => Ok(None),
                Some(Err(StoreError::DamagedGame { reason, .. })) => Ok(Some(Err(reason))),
                Some(copy) => Ok(Some(Ok(copy?))),
            })
            .await
    }

    async fn results(&self, visitor: &Visitor) -> Result<Vec<DatedResult>, Problem> {
        let holder = visitor.holder()?.clone();
        self.storage.search(move |store| Ok(store.results(&holder)?)).await
    }

    fn admit_import(&self, visitor: &Visitor) -> Result<(), Problem> {
        self.new_tables.take(visitor.holder()?.clone())
    }

    async fn import(
        &self,
        visitor: &Visitor,
        copies: Vec<GameCopy>,
    ) -> Result<Vec<(String, ImportEffect)>, Problem> {
        let person = visitor.person.clone();
        self.storage.write(move |store| Ok(store.import(&person, &copies)?)).await
    }

    async fn add_results(&self, visitor: &Visitor, results: Vec<DatedResult>) -> Result<usize, Problem> {
        let holder = visitor.holder()?.clone();
        self.storage.write(move |store| Ok(store.add_results(&holder, &results)?)).await
    }

    async fn write_puzzles(&self, visitor: &Visitor, puzzles: PuzzleLog) -> Result<(), Problem> {
        let holder = visitor.holder()?.clone();
        self.storage.write(move |store| Ok(store.merge_puzzles(&holder, &puzzles)?)).await
    }
}
