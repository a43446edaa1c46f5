//! Games and progress, which the page's thread keeps in `IndexedDB`.

use parlour_api::{
    Code, DatedSitting, GameStore, Problem, TableEntry, Visitor, create_sequel, digest, to_json,
};
use parlour_catalog::{AnyTable, Puzzle, PuzzleLog, PuzzleResult};
use parlour_core::{Record, Rng, Seat, Winners};
use parlour_sitting::{
    DatedResult, GameCopy, Holder, ImportEffect, Millis, News, NotebookPage, OpenTable, Person, Placement,
    Sitting, Standings, Status, Step, Terms,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::page::ask;

/// How often an import looks again at a game that another tab has stored meanwhile.
const IMPORT_RETRIES: usize = 3;

/// The one person whose browser this is. This name is stored.
pub(crate) fn visitor() -> Visitor {
    let holder = Holder::new("here");
    Visitor { key: Some(holder.clone()), person: Person::new(holder), origin: "#".into() }
}

pub(crate) fn now() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as Millis)
}

/// A game as it is stored: add only fields with defaults.
#[derive(Serialize, Deserialize)]
struct Row {
    id: String,
    /// Counts writes, so that two tabs cannot overwrite each other.
    saves: u32,
    /// 1 or 0, since an index cannot hold a truth value.
    running: u8,
    started_ms: Millis,
    updated_ms: Millis,
    /// The text of a record file. As a value, a seed above 2⁵³ would be rounded.
    record: String,
    terms: Terms,
    /// These spare a list from replaying.
    scores: Vec<i32>,
    winners: Option<Winners>,
    to_move: Option<Seat>,
}

fn damaged(reason: impl std::fmt::Display) -> Problem {
    Code::Storage.because(format_args!("the stored game is damaged: {reason}"))
}

impl Row {
    fn read(json: &RawValue) -> Result<Self, Problem> {
        serde_json::from_str(json.get()).map_err(damaged)
    }

    fn record(&self) -> Result<Record, Problem> {
        Record::read(self.record.as_bytes()).map_err(damaged)
    }

    fn open(self) -> Result<Stored, Problem> {
        let record = self.record()?;
        let table = parlour_catalog::replay(&record).map_err(damaged)?;
        let sitting = Sitting::restore(table, record.players, self.terms).map_err(damaged)?;
        Ok(Stored {
            id: self.id,
            table: OpenTable::new(sitting, self.saves, now()),
            started_ms: self.started_ms,
        })
    }

    fn entry(self) -> Option<TableEntry> {
        let record = self.record().ok().filter(|record| self.terms.fit(record.players.len()))?;
        // A row of version 1 may name a seat that somebody had given up.
        let winners = if self.winners.is_some() && record.players.iter().any(|player| player.left.is_some()) {
            parlour_catalog::replay(&record).ok()?.winners()
        } else {
            self.winners
        };
        let Record { game, options, players, .. } = record;
        let glance = self.terms.glance(&players, self.to_move, &visitor().person);
        let Self { id, scores, started_ms, updated_ms, .. } = self;
        Some(TableEntry { id, game, options, players, scores, winners, started_ms, updated_ms, glance })
    }
}

/// Stores `sitting` as the `saves`-th write of its game, or erases it. Its result follows it.
async fn write(id: &str, saves: u32, copy: GameCopy) -> Result<(), Problem> {
    let GameCopy { sitting, started_ms, updated_ms, result } = copy;
    let (table, is_running) = (sitting.table(), sitting.status() != Status::Over);
    let row = Row {
        id: id.to_owned(),
        saves,
        running: is_running.into(),
        started_ms,
        updated_ms,
        record: sitting.record().to_json(),
        terms: sitting.terms().clone(),
        scores: table.scores(),
        winners: table.winners(),
        to_move: table.to_move().seat().filter(|_| is_running),
    };
    let result = result.or_else(|| {
        sitting.solo_result().map(|(_, outcome)| DatedResult { finished_ms: updated_ms, outcome })
    });
    let is_saved: bool = ask("save", (row, result, sitting.terms().listers().is_empty())).await?;
    if is_saved { Ok(()) } else { Err(Code::Stale.because("the game has been continued in another tab")) }
}

/// Two tabs that import one game together give it the same id, so the second must look again.
async fn import(copy: &GameCopy) -> Result<(String, ImportEffect), Problem> {
    let record_id = copy.sitting.terms().record_id();
    let rows: Vec<Box<RawValue>> = ask("twins", (record_id, GameCopy::MOST_TWINS)).await?;
    let twins: Vec<_> = rows.iter().filter_map(|row| Row::read(row).ok()?.open().ok()).collect();
    let sittings: Vec<_> = twins.iter().map(|twin| twin.table.sitting()).collect();
    let dated = |sitting, started_ms| GameCopy { sitting, started_ms, result: copy.result.clone(), ..*copy };
    match copy.sitting.placement(&visitor().person, &sittings) {
        Placement::Within(place) => Ok((twins[place].id.clone(), ImportEffect::Known)),
        Placement::InPlaceOf(place, sitting) => {
            let Stored { id, table, started_ms } = &twins[place];
            write(id, table.seq() + 1, dated(*sitting, *started_ms)).await?;
            Ok((id.clone(), ImportEffect::Continued))
        }
        Placement::Beside => {
            let id = digest(&to_json(&(record_id, &rows)))[..14].to_owned();
            write(&id, 1, dated(copy.sitting.clone(), copy.started_ms))
                .await
                .map(|()| (id, ImportEffect::Added))
        }
    }
}

/// A table as it was last stored.
pub(crate) struct Stored {
    id: String,
    pub(crate) table: OpenTable,
    started_ms: Millis,
}

impl Stored {
    async fn read(id: &str) -> Result<Self, Problem> {
        ask::<Option<Row>>("table", [id]).await?.ok_or_else(Problem::no_such_table)?.open()
    }

    /// Lets a flag fall that nobody was there to see.
    pub(crate) async fn load(id: &str) -> Result<Self, Problem> {
        let mut stored = Self::read(id).await?;
        stored.drive(|_, _| {}).await.map(|_| stored)
    }

    /// Does what the table asks, until it has answered a command or wants nothing more.
    pub(crate) async fn drive(
        &mut self,
        mut show: impl FnMut(&OpenTable, &News),
    ) -> Result<Option<String>, Problem> {
        while let Some(step) = self.table.poll(now()) {
            let done = match step {
                Step::Create(effect) => {
                    create_sequel(&BrowserStore, &visitor(), self.table.sitting(), effect)
                        .await
                        .map(|id| self.table.handle_created(id))
                }
                Step::Save(sitting) => self.save(*sitting).await,
                Step::Show(news) => {
                    show(&self.table, &news);
                    continue;
                }
                Step::Answer(answer) => return Ok(answer?),
            };
            done.inspect_err(|_| self.table.handle_failure(now()))?;
        }
        Ok(None)
    }

    /// Follows, if another tab or a route has stored the table.
    pub(crate) async fn catch_up(&mut self) -> Result<(), Problem> {
        let Self { table, .. } = Self::read(&self.id).await?;
        if table.seq() != self.table.seq() {
            self.table.handle_loaded(table.sitting().clone(), table.seq(), now());
        }
        Ok(())
    }

    async fn save(&mut self, sitting: Sitting) -> Result<(), Problem> {
        let saves = self.table.seq() + 1;
        match write(
            &self.id,
            saves,
            GameCopy { started_ms: self.started_ms, ..GameCopy::new(sitting, now()) },
        )
        .await
        {
            Err(problem) if problem.code == Code::Stale => self.catch_up().await,
            written => written.map(|()| self.table.handle_saved(saves, now())),
        }
    }
}

/// A damaged row is passed over, so that it hides no other.
async fn rows(running: bool, limit: u32) -> Result<impl Iterator<Item = Row>, Problem> {
    let rows: Vec<Box<RawValue>> = ask("tables", (u8::from(running), limit)).await?;
    Ok(rows.into_iter().filter_map(|row| Row::read(&row).ok()))
}

pub(crate) struct BrowserStore;

impl GameStore for BrowserStore {
    fn now(&self) -> Millis {
        now()
    }

    async fn store_new(&self, _: &Visitor, sitting: Sitting) -> Result<String, Problem> {
        if sitting.status() == Status::Waiting {
            return Err(
                Code::Forbidden.because("inviting somebody takes a server: run `parlour serve --lan`")
            );
        }
        let id = format!("{:014x}", Rng::fresh_seed());
        write(&id, 1, GameCopy::new(sitting, now())).await.map(|()| id)
    }

    async fn tables(&self, _: &Visitor, running: bool, limit: u32) -> Result<Vec<TableEntry>, Problem> {
        let mut entries = Vec::new();
        for row in rows(running, limit).await? {
            // The finished tables are asked for next, and then it is among them.
            let is_overdue = row.terms.deadline().is_some_and(|deadline| deadline <= now());
            if !is_overdue
                || Stored::load(&row.id)
                    .await
                    .is_ok_and(|stored| stored.table.sitting().status() != Status::Over)
            {
                entries.extend(row.entry());
            }
        }
        Ok(entries)
    }

    async fn rival_games(&self, _: &Visitor, _: &dyn AnyTable) -> Result<Vec<DatedSitting>, Problem> {
        Ok(Vec::new())
    }

    async fn standings(&self, visitor: &Visitor) -> Result<Standings, Problem> {
        Ok(self.results(visitor).await?.iter().map(|result| &result.outcome).collect())
    }

    async fn puzzle_log(&self, _: &Visitor) -> Result<PuzzleLog, Problem> {
        ask("puzzles", [(); 0]).await
    }

    async fn note_puzzle(
        &self,
        visitor: &Visitor,
        puzzle: Puzzle,
        result: PuzzleResult,
    ) -> Result<PuzzleResult, Problem> {
        let holds = self.puzzle_log(visitor).await?.note(&puzzle, result);
        ask("writePuzzles", [[(&puzzle.id, holds)]]).await.map(|()| holds)
    }

    async fn notebook(&self, _: &Visitor) -> Result<Vec<NotebookPage>, Problem> {
        ask("notebook", [(); 0]).await
    }

    async fn write_notebook(&self, _: &Visitor, pages: Vec<NotebookPage>) -> Result<(), Problem> {
        ask("writeNotebook", (pages, NotebookPage::MOST)).await
    }

    async fn table_ids(&self, _: &Visitor) -> Result<Vec<String>, Problem> {
        ask("tableIds", [(); 0]).await
    }

    async fn copy_of(&self, table_id: &str) -> Result<Option<Result<GameCopy, String>>, Problem> {
        let row: Option<Box<RawValue>> = ask("table", [table_id]).await?;
        let result = ask("resultAt", [table_id]).await?;
        Ok(row.map(|row| {
            let row = Row::read(&row).map_err(|problem| problem.to_string())?;
            let (started_ms, updated_ms) = (row.started_ms, row.updated_ms);
            let sitting = row.open().map_err(|problem| problem.to_string())?.table.sitting().clone();
            Ok(GameCopy { sitting, started_ms, updated_ms, result })
        }))
    }

    async fn results(&self, _: &Visitor) -> Result<Vec<DatedResult>, Problem> {
        let mut results: Vec<DatedResult> = ask("results", [(); 0]).await?;
        results.sort_by_key(|result| result.finished_ms);
        Ok(results)
    }

    fn admit_import(&self, _: &Visitor) -> Result<(), Problem> {
        Ok(())
    }

    async fn import(
        &self,
        _: &Visitor,
        copies: Vec<GameCopy>,
    ) -> Result<Vec<(String, ImportEffect)>, Problem> {
        let mut placed = Vec::new();
        for copy in &copies {
            let mut attempt = import(copy).await;
            for _ in 0..IMPORT_RETRIES {
                if attempt.as_ref().is_err_and(|problem| problem.code == Code::Stale) {
                    attempt = import(copy).await;
                }
            }
            placed.push(attempt?);
        }
        Ok(placed)
    }

    async fn add_results(&self, _: &Visitor, results: Vec<DatedResult>) -> Result<usize, Problem> {
        ask("addResults", [results]).await
    }

    async fn write_puzzles(&self, _: &Visitor, puzzles: PuzzleLog) -> Result<(), Problem> {
        ask("writePuzzles", [puzzles.rows().collect::<Vec<_>>()]).await
    }
}
