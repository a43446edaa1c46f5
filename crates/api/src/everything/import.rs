//! Reading the file. All of it is checked before anything is added.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::sync::Arc;

use parlour_core::{Record, text};
use parlour_sitting::{DatedResult, GameCopy, Holder, ImportEffect, Millis, Sitting};
use serde::Serialize;

use super::format::{Game, Progress};
use super::outline::Outline;
use crate::backend::{Backend, GameStore, Work};
use crate::limits::{EVERYTHING_BYTES, NOTE_BYTES};
use crate::message::to_json;
use crate::problem::{Code, Problem, invalid};
use crate::visitor::Visitor;

const WORK: Work = Work::Study("import");
/// What shares one commit, so that an import holds up no table for long.
const GAMES_AT_ONCE: usize = 20;
const BYTES_AT_ONCE: u64 = 1 << 20;
const RESULTS_AT_ONCE: usize = 1000;

/// What was new.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Imported {
    games: usize,
    results: usize,
    puzzles: usize,
    /// Games that were here, and have gone further in the file.
    #[serde(skip_serializing_if = "is_zero")]
    #[cfg_attr(feature = "ts", ts(as = "Option<usize>", optional))]
    continued: usize,
    /// Pages of the notebook.
    #[serde(skip_serializing_if = "is_zero")]
    #[cfg_attr(feature = "ts", ts(as = "Option<usize>", optional))]
    reviews: usize,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// The refusal of a file that is over [`EVERYTHING_BYTES`].
pub fn too_large() -> Problem {
    Code::TooLarge.because(format_args!("the file may have up to {} GiB", EVERYTHING_BYTES >> 30))
}

fn unreadable(error: impl Display) -> Problem {
    Code::Storage.because(format_args!("the file could not be read: {error}"))
}

/// Adds what a file has and `visitor` lacks. `open` gives the file from its start, each time.
pub async fn import<R: Read + Send + 'static>(
    backend: &impl Backend,
    visitor: &Visitor,
    open: impl Fn() -> io::Result<R>,
) -> Result<Imported, Problem> {
    let (store, holder, file) = (backend.store(), visitor.holder()?, open().map_err(unreadable)?);
    let Outline { progress, games: spans, .. } = backend.think(WORK, |_| Outline::read(file)).await?;
    progress.results.iter().try_for_each(require_small)?;
    progress.notebook.iter().try_for_each(require_small)?;
    let (spans, mut imported) = (Arc::<[_]>::from(spans), Imported::default());
    let results: Arc<HashMap<_, _>> =
        Arc::new(progress.results.iter().map(|result| (result.finished_ms, result.clone())).collect());
    for is_checked in [false, true] {
        let file = BufReader::new(text::as_utf8(open().map_err(unreadable)?));
        let mut games = Games {
            file,
            byte: 0,
            spans: Arc::clone(&spans),
            next: 0,
            results: Arc::clone(&results),
            holder: holder.clone(),
            now: store.now(),
        };
        while games.next < spans.len() {
            let copies;
            (copies, games) = backend.think(WORK, move |_| Ok((games.read_some()?, games))).await?;
            if is_checked {
                let results: Vec<_> = copies.iter().map(|copy| usize::from(copy.result.is_some())).collect();
                for ((_, effect), results) in store.import(visitor, copies).await?.into_iter().zip(results) {
                    imported.games += usize::from(effect == ImportEffect::Added);
                    imported.continued += usize::from(effect == ImportEffect::Continued);
                    imported.results += if effect == ImportEffect::Known { 0 } else { results };
                }
            }
        }
    }
    add_progress(store, visitor, progress, &mut imported).await.map(|()| imported)
}

async fn add_progress(
    store: &impl GameStore,
    visitor: &Visitor,
    progress: Progress,
    imported: &mut Imported,
) -> Result<(), Problem> {
    let Progress { results, mut puzzles, mut notebook } = progress;
    for results in results.chunks(RESULTS_AT_ONCE) {
        imported.results += store.add_results(visitor, results.to_vec()).await?;
    }

    let own = store.puzzle_log(visitor).await?;
    puzzles.merge(&own);
    let kept: HashMap<_, _> = own.rows().collect();
    imported.puzzles = puzzles.rows().filter(|(id, result)| kept.get(id) != Some(result)).count();
    store.write_puzzles(visitor, puzzles).await?;

    let kept: HashMap<_, _> =
        store.notebook(visitor).await?.into_iter().map(|page| (page.id, page.updated_ms)).collect();
    notebook.retain(|page| kept.get(&page.id).is_none_or(|&updated_ms| updated_ms < page.updated_ms));
    imported.reviews = notebook.len();
    store.write_notebook(visitor, notebook).await
}

fn require_small(note: &impl Serialize) -> Result<(), Problem> {
    if to_json(note).len() > NOTE_BYTES {
        let most = NOTE_BYTES >> 10;
        return Err(Code::TooLarge
            .because(format_args!("a result or a review in the file may have up to {most} KiB")));
    }
    Ok(())
}

/// The games of a file, from first to last.
struct Games<R> {
    file: R,
    byte: u64,
    spans: Arc<[Range<u64>]>,
    next: usize,
    /// By their times, which are all that ties them to their games in version 1.
    results: Arc<HashMap<Millis, DatedResult>>,
    holder: Holder,
    now: Millis,
}

impl<R: Read> Games<R> {
    fn read_some(&mut self) -> Result<Vec<GameCopy>, Problem> {
        let (mut copies, from) = (Vec::new(), self.byte);
        while let Some(span) = self.spans.get(self.next).cloned()
            && copies.len() < GAMES_AT_ONCE
            && self.byte - from < BYTES_AT_ONCE
        {
            let mut bytes = vec![0; (span.end - self.byte) as usize];
            self.file.read_exact(&mut bytes).map_err(unreadable)?;
            let json = &bytes[span.start.saturating_sub(self.byte) as usize..];
            (self.byte, self.next) = (span.end, self.next + 1);
            copies.push(self.copy_of(json)?);
        }
        Ok(copies)
    }

    fn copy_of(&self, json: &[u8]) -> Result<GameCopy, Problem> {
        let damaged =
            |reason: &dyn Display| invalid(format_args!("game {} of the file: {reason}", self.next));
        let Game { started_ms, updated_ms, terms, result, record } =
            serde_json::from_slice(json).map_err(|_| damaged(&"it is damaged"))?;
        result.iter().try_for_each(require_small)?;
        let mut record = Record::read(record.get().as_bytes()).map_err(|error| damaged(&error))?;
        record.id.get_or_insert_with(|| Record::id_from_start(started_ms));
        let sitting = Sitting::from_portable(record, &terms, &self.holder, self.now)
            .map_err(|error| damaged(&error))?;
        let result_apart = self.results.get(&updated_ms);
        // A game from a clock that was ahead would stay at the top of the list.
        let [started_ms, updated_ms] = [started_ms, updated_ms].map(|then| then.min(self.now));
        let mut copy = GameCopy { sitting, started_ms, updated_ms, result };
        if let Some(result) = result_apart {
            copy.claim(result);
        }
        Ok(copy)
    }
}
