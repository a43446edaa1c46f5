//! Hints, reviews, trying a turn again, and the player's record.

use parlour_coach::{Review, Reviewer, Turn};
use parlour_core::{Options, Record};
use parlour_sitting::{Command, NotebookPage, Standing, Student};
use serde::{Deserialize, Serialize};

use super::exchange::Answer;
use super::{fair_play, tables};
use crate::backend::{Backend, GameStore, Work};
use crate::message::to_json;
use crate::problem::Problem;
use crate::visitor::Visitor;

#[cfg(feature = "ts")]
pub(super) type Json = (parlour_coach::Hint, ReviewLine, Retry, Pasted, PlayerRecord);

/// Has the sitting's leave to consult the coach.
async fn consult(
    backend: &impl Backend,
    visitor: &Visitor,
    id: &str,
    command: Command,
) -> Result<parlour_sitting::Sitting, Problem> {
    fair_play::check_table(backend.store(), visitor, &backend.look(id, visitor).await?.0).await?;
    Ok(backend.command(id, visitor, command).await?.0)
}

pub(super) async fn hint(backend: &impl Backend, visitor: &Visitor, id: &str) -> Result<Answer, Problem> {
    let sitting = consult(backend, visitor, id, Command::Hint).await?;
    let view = sitting.table().view(sitting.mover());
    backend
        .think(Work::Study("hint"), move |stop| Ok(Answer::of(&parlour_catalog::hint(&*view, stop)?)))
        .await
}

/// A line of a review as it is made.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(untagged)]
pub(crate) enum ReviewLine {
    Progress {
        done: usize,
        total: usize,
        /// The turn that has just been judged. The last comes first.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "ts", ts(optional))]
        turn: Option<Turn>,
    },
    Done {
        review: Review,
        /// If one seat was the visitor's: the page for their notebook.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "ts", ts(optional))]
        notebook: Option<Box<NotebookPage>>,
    },
}

pub(super) async fn review(backend: &impl Backend, visitor: &Visitor, id: &str) -> Result<Answer, Problem> {
    let sitting = consult(backend, visitor, id, Command::Study).await?;
    Ok(review_of(backend, sitting.export()?, sitting.student(&visitor.person)))
}

pub(super) fn review_of(backend: &impl Backend, record: Record, student: Option<Student>) -> Answer {
    let reviewer = Reviewer { threads: backend.review_threads(), ..Reviewer::default() };
    Answer::Lines(Box::new(move |stop, send| {
        let review = parlour_catalog::review(&record, reviewer, stop, &mut |turn, total| {
            let done = turn.map_or(0, |turn| total + 1 - turn.number);
            send(to_json(&ReviewLine::Progress { done, total, turn: turn.cloned() }));
        })?;
        let notebook = student.and_then(|student| student.page(&record, &review)).map(Box::new);
        send(to_json(&ReviewLine::Done { review, notebook }));
        Ok(())
    }))
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Retry {
    ply: usize,
}

pub(super) async fn retry(
    backend: &impl Backend,
    visitor: &Visitor,
    id: &str,
    Retry { ply }: Retry,
) -> Result<Answer, Problem> {
    visitor.key()?;
    let record = backend.command(id, visitor, Command::Study).await?.0.export()?;
    tables::adopt(backend, visitor, true, move || Ok(parlour_catalog::retry(&record, ply)?)).await
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Pasted {
    moves: String,
    #[serde(default)]
    options: Options,
}

pub(super) async fn paste(
    backend: &impl Backend,
    visitor: &Visitor,
    pasted: Pasted,
) -> Result<Answer, Problem> {
    tables::adopt(backend, visitor, false, move || {
        Ok(parlour_catalog::pasted(&pasted.moves, &pasted.options)?)
    })
    .await
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PlayerRecord {
    standings: Vec<Standing>,
}

pub(super) async fn standings(backend: &impl Backend, visitor: &Visitor) -> Result<Answer, Problem> {
    Ok(Answer::of(&PlayerRecord { standings: backend.store().standings(visitor).await?.rows() }))
}
