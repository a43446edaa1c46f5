//! Games and progress, which the page's thread keeps in `IndexedDB`.

use parlour_api::limits::LISTED_TABLES;
use parlour_api::{
    Belongings, Code, DatedOutcome, DatedSitting, GameStore, Problem, TableEntry, Visitor, create_sequel,
};
use parlour_catalog::AnyTable;
use parlour_coach::{Puzzle, PuzzleLog, PuzzleResult};
use parlour_core::{Record, Rng, Seat, Winners};
use parlour_sitting::{Holder, Millis, News, OpenTable, Person, Sitting, Standings, Status, Step, Terms};
use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::page::ask;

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
    fn record(&self) -> Result<Record, Problem> {
        Record::read(self.record.as_bytes()).map_err(damaged)
    }

    fn open(self) -> Result<Stored, Problem> {
        let record = self.record()?;
        let table = parlour_catalog::replay(&record).map_err(damaged)?;
        let sitting = Sitting::restore(table, record.players, self.terms.identified(self.started_ms))
            .map_err(damaged)?;
        Ok(Stored {
            id: self.id,
            table: OpenTable::new(sitting, self.saves, now()),
            started_ms: self.started_ms,
        })
    }

    fn entry(self) -> Option<TableEntry> {
        let Record { game, options, players, .. } =
            self.record().ok().filter(|record| self.terms.fit(record.players.len()))?;
        let glance = self.terms.glance(&players, self.to_move, &visitor().person);
        let Self { id, scores, winners, started_ms, updated_ms, .. } = self;
        Some(TableEntry { id, game, options, players, scores, winners, started_ms, updated_ms, glance })
    }
}

/// Stores `sitting` as the `saves`-th write of its game, or erases it, with any result that is its first.
async fn write(id: &str, saves: u32, dated: DatedSitting) -> Result<(), Problem> {
    let DatedSitting { sitting, started_ms, updated_ms } = dated;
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
    let result = sitting.solo_result().map(|(_, outcome)| DatedOutcome { finished_ms: updated_ms, outcome });
    let is_saved: bool = ask("save", (row, result, sitting.terms().listers().is_empty())).await?;
    if is_saved { Ok(()) } else { Err(Code::Stale.because("the game has been continued in another tab")) }
}

async fn add(dated: DatedSitting) -> Result<String, Problem> {
    let id = format!("{:014x}", Rng::fresh_seed());
    write(&id, 1, dated).await.map(|()| id)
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
                Step::Create(effect) => create_sequel(&Shelf, &visitor(), self.table.sitting(), effect)
                    .await
                    .map(|id| self.table.handle_created(id)),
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
        match write(&self.id, saves, DatedSitting { sitting, started_ms: self.started_ms, updated_ms: now() })
            .await
        {
            Err(problem) if problem.code == Code::Stale => self.catch_up().await,
            written => written.map(|()| self.table.handle_saved(saves, now())),
        }
    }
}

/// A damaged row is passed over, so that it hides no other.
async fn rows(running: bool, limit: u32) -> Result<impl Iterator<Item = Row>, Problem> {
    let rows: Vec<Box<serde_json::value::RawValue>> = ask("tables", (u8::from(running), limit)).await?;
    Ok(rows.into_iter().filter_map(|row| serde_json::from_str(row.get()).ok()))
}

async fn results() -> Result<Vec<DatedOutcome>, Problem> {
    let mut results: Vec<DatedOutcome> = ask("results", [(); 0]).await?;
    results.sort_by_key(|result| result.finished_ms);
    Ok(results)
}

pub(crate) struct Shelf;

impl GameStore for Shelf {
    fn now(&self) -> Millis {
        now()
    }

    async fn store_new(&self, _: &Visitor, sitting: Sitting) -> Result<String, Problem> {
        if sitting.status() == Status::Waiting {
            return Err(
                Code::Forbidden.because("inviting somebody takes a server: run `parlour serve --lan`")
            );
        }
        add(DatedSitting { sitting, started_ms: now(), updated_ms: now() }).await
    }

    async fn tables(&self, _: &Visitor, running: bool) -> Result<Vec<TableEntry>, Problem> {
        let mut entries = Vec::new();
        for row in rows(running, LISTED_TABLES).await? {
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

    async fn standings(&self, _: &Visitor) -> Result<Standings, Problem> {
        Ok(results().await?.iter().map(|result| &result.outcome).collect())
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
        ask("add", ([(); 0], [(&puzzle.id, holds)])).await.map(|()| holds)
    }

    async fn belongings(&self, visitor: &Visitor, limit: u32) -> Result<Belongings, Problem> {
        let dated = |row: Row| {
            let (started_ms, updated_ms) = (row.started_ms, row.updated_ms);
            Some(DatedSitting { sitting: row.open().ok()?.table.sitting().clone(), started_ms, updated_ms })
        };
        let games = rows(true, limit)
            .await?
            .chain(rows(false, limit).await?)
            .take(limit as usize)
            .filter_map(dated)
            .collect();
        Ok(Belongings { games, results: results().await?, puzzles: self.puzzle_log(visitor).await? })
    }

    async fn take_in(
        &self,
        _: &Visitor,
        Belongings { games, results, puzzles }: Belongings,
    ) -> Result<(), Problem> {
        for game in games {
            add(game).await?;
        }
        ask("add", (results, puzzles.rows().collect::<Vec<_>>())).await
    }
}
