//! A person's notebook: their error rates, and their mistakes as puzzles.

use parlour_sitting::{NotebookPage, Practice, Trend};
use serde::{Deserialize, Serialize};

use super::exchange::Answer;
use crate::backend::{Backend, GameStore};
use crate::problem::Problem;
use crate::visitor::Visitor;

#[cfg(feature = "ts")]
pub(super) type Json = (Practice, MistakeTry, Progress);

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Progress {
    trends: Vec<Trend>,
}

pub(super) async fn progress(backend: &impl Backend, visitor: &Visitor) -> Result<Answer, Problem> {
    Ok(Answer::of(&Progress { trends: Trend::all(&backend.store().notebook(visitor).await?) }))
}

pub(super) async fn practice(backend: &impl Backend, visitor: &Visitor) -> Result<Answer, Problem> {
    let store = backend.store();
    Ok(Answer::of(&Practice::of(store.notebook(visitor).await?, store.now())))
}

pub(super) async fn add(
    backend: &impl Backend,
    visitor: &Visitor,
    page: NotebookPage,
) -> Result<Answer, Problem> {
    visitor.key()?;
    backend.store().write_notebook(visitor, vec![page]).await?;
    practice(backend, visitor).await
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct MistakeTry {
    id: String,
    turn: usize,
    solved: bool,
}

pub(super) async fn note_try(
    backend: &impl Backend,
    visitor: &Visitor,
    tried: MistakeTry,
) -> Result<Answer, Problem> {
    visitor.key()?;
    let store = backend.store();
    let mut pages = store.notebook(visitor).await?;
    pages.retain_mut(|page| page.id == tried.id && page.note_try(tried.turn, tried.solved, store.now()));
    store.write_notebook(visitor, pages).await?;
    practice(backend, visitor).await
}
