//! The disk and the processor, as routes and tables both use them.

use futures_util::{StreamExt, TryStreamExt, stream};
use parlour_api::limits::LISTED_TABLES;
use parlour_api::{
    Belongings, Code, DatedOutcome, DatedSitting, GameStore, Problem, TableEntry, Visitor, digest,
};
use parlour_catalog::AnyTable;
use parlour_coach::{Puzzle, PuzzleLog, PuzzleResult};
use parlour_sitting::{Holder, Millis, Person, Sitting, Standings, Status};
use parlour_store::{Change, Listed, Results, Store, Summary};

use crate::limits;
use crate::rate::Limiter;
use crate::storage::Storage;
use crate::thinking::Thinkers;
use crate::tournament::Tournament;

/// The games of an import that share one commit, so that it holds up no table for long.
const GAMES_AT_ONCE: usize = 20;

pub(crate) struct Services {
    pub(crate) storage: Storage,
    pub(crate) thinkers: Thinkers,
    pub(crate) tournament: Option<Tournament>,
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
    async fn belongings(&self, visitor: &Visitor, limit: u32) -> Result<Belongings, Problem> {
        let (person, holder) = (visitor.person.clone(), visitor.holder()?.clone());
        self.storage
            .search(move |store| {
                let mut tables = store.tables_of(&person, true, limit)?;
                tables.extend(store.tables_of(&person, false, limit - tables.len() as u32)?);
                let Results { kinds, order, .. } = store.results(&holder)?;
                let dated = |(finished_ms, kind): (Millis, usize)| {
                    Some(DatedOutcome { finished_ms, outcome: kinds[kind].clone()? })
                };
                Ok(Belongings {
                    games: tables.iter().filter_map(|listed| load(store, listed)).collect(),
                    results: order.into_iter().filter_map(dated).collect(),
                    puzzles: store.puzzle_log(&holder)?,
                })
            })
            .await
    }

    async fn take_in(&self, visitor: &Visitor, belongings: Belongings) -> Result<(), Problem> {
        let (Belongings { games, results, puzzles }, holder) = (belongings, visitor.holder()?.clone());
        self.new_tables.take(holder.clone())?;
        let changes = games.into_iter().map(|DatedSitting { sitting, started_ms, updated_ms }| {
            self.storage.save(Change::Moved { sitting, started_ms, updated_ms })
        });
        stream::iter(changes.collect::<Vec<_>>()).buffered(GAMES_AT_ONCE).try_collect::<Vec<_>>().await?;
        let add = move |store: &mut Store| {
            store.add_results(&holder, results.iter().map(|result| (result.finished_ms, &result.outcome)))?;
            Ok(store.merge_puzzles(&holder, &puzzles)?)
        };
        self.storage.write(add).await
    }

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

    async fn tables(&self, visitor: &Visitor, running: bool) -> Result<Vec<TableEntry>, Problem> {
        let person = visitor.key().map(|_| visitor.person.clone())?;
        self.storage
            .search(move |store| {
                let tables = store.tables_of(&person, running, LISTED_TABLES)?;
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
}
