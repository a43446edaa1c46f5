//! Puzzles, and a person's progress in them.

use parlour_catalog::{Attempt, Progress, Puzzle, PuzzleResult};
use parlour_coach::Verdict;
use serde::{Deserialize, Serialize};

use super::exchange::{Answer, ViewJson};
use crate::backend::{Backend, GameStore, Work};
use crate::problem::{Code, Problem};
use crate::visitor::Visitor;

#[cfg(feature = "ts")]
pub(super) type Json = (PuzzleOverview, PuzzleView, Tried, JudgedAttempt, PuzzleSolution);

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PuzzleOverview {
    progress: Vec<Progress>,
    daily: Vec<Puzzle>,
}

pub(super) async fn overview(backend: &impl Backend, visitor: &Visitor) -> Result<Answer, Problem> {
    let (log, today) = (backend.store().puzzle_log(visitor).await?, backend.today());
    let overview = move |_: &_| {
        let daily =
            parlour_catalog::games().iter().filter_map(|game| Puzzle::daily(Some(game.name()), today).ok());
        Ok(Answer::of(&PuzzleOverview { progress: log.progress(), daily: daily.collect() }))
    };
    backend.think(Work::Replay, overview).await
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PuzzleView {
    puzzle: Puzzle,
    view: ViewJson,
}

pub(super) async fn puzzle(backend: &impl Backend, id: &str) -> Result<Answer, Problem> {
    let (puzzle, view) =
        consider(backend, id, |puzzle| Ok(ViewJson::of(&*puzzle.table().view(Some(puzzle.seat))))).await?;
    Ok(Answer::of(&PuzzleView { puzzle, view }))
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Tried {
    tried: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct JudgedAttempt {
    #[serde(flatten)]
    attempt: Attempt,
    view: ViewJson,
}

pub(super) async fn attempt(
    backend: &impl Backend,
    visitor: &Visitor,
    id: &str,
    Tried { tried }: Tried,
) -> Result<Answer, Problem> {
    visitor.key()?;
    let (puzzle, mut attempt) = consider(backend, id, move |puzzle| Ok(puzzle.attempt(&tried)?)).await?;
    let view = ViewJson::of(&*attempt.table.view(Some(puzzle.seat)));
    if attempt.verdict != Verdict::Continue {
        let holds = backend.store().note_puzzle(visitor, puzzle, PuzzleResult::of(attempt.verdict)).await?;
        attempt.qualify(holds);
    }
    Ok(Answer::of(&JudgedAttempt { attempt, view }))
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PuzzleSolution {
    actions: Vec<String>,
    reason: String,
    /// One after each action.
    views: Vec<ViewJson>,
}

pub(super) async fn solution(backend: &impl Backend, visitor: &Visitor, id: &str) -> Result<Answer, Problem> {
    visitor.key()?;
    let (puzzle, solution) = consider(backend, id, |puzzle| {
        let (line, mut table) = (puzzle.solution(), puzzle.table());
        let view_after =
            |action: &String| table.apply(action).map(|()| ViewJson::of(&*table.view(Some(puzzle.seat))));
        let views = line.actions.iter().map(view_after).collect::<Result<_, _>>();
        let views = views.map_err(|error| Code::Illegal.because(error))?;
        Ok(PuzzleSolution { actions: line.actions.clone(), reason: line.reason.clone(), views })
    })
    .await?;
    backend.store().note_puzzle(visitor, puzzle, PuzzleResult::Revealed).await?;
    Ok(Answer::of(&solution))
}

/// Sets up the puzzle and does `work` on it.
async fn consider<T: Send + 'static>(
    backend: &impl Backend,
    id: &str,
    work: impl FnOnce(&Puzzle) -> Result<T, Problem> + Send + 'static,
) -> Result<(Puzzle, T), Problem> {
    let id = id.to_owned();
    let study = move |_: &_| {
        let puzzle = Puzzle::from_id(&id).map_err(|error| Code::NotFound.because(error))?;
        work(&puzzle).map(|result| (puzzle, result))
    };
    backend.think(Work::Study("puzzle"), study).await
}
