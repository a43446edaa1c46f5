//! Puzzles, and a key's progress in them.

use axum::Json;
use axum::extract::State;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlour_coach::{Puzzle, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Shared;
use super::extract::{JsonBody, Segments};
use crate::app::App;
use crate::identity::Visitor;
use crate::limits;
use crate::problem::{Code, Problem, illegal};
use crate::thinking::blocking;

pub(super) async fn overview(State(app): Shared, visitor: Visitor) -> Result<Json<Value>, Problem> {
    let player = visitor.player()?;
    let progress = app.storage.search(move |store| Ok(player.progress(store)?)).await?;
    blocking(move || {
        let today = TimeZone::system().to_datetime(Timestamp::now()).date();
        let daily =
            parlour_catalog::games().iter().filter_map(|game| Puzzle::daily(Some(game.name()), today).ok());
        Ok(Json(json!({"progress": progress, "daily": daily.collect::<Vec<_>>()})))
    })
    .await
}

pub(super) async fn puzzle(
    State(app): Shared,
    Segments(id): Segments<String>,
) -> Result<Json<Value>, Problem> {
    let (_, answer) = consider(&app, id, |puzzle| {
        Ok(json!({"puzzle": puzzle, "view": puzzle.table().view(Some(puzzle.seat)).to_json()}))
    })
    .await?;
    Ok(Json(answer))
}

#[derive(Deserialize)]
pub(super) struct Tried {
    tried: Vec<String>,
}

pub(super) async fn attempt(
    State(app): Shared,
    Segments(id): Segments<String>,
    visitor: Visitor,
    JsonBody(Tried { tried }): JsonBody<Tried>,
) -> Result<Json<Value>, Problem> {
    let player = visitor.player()?;
    let (puzzle, attempt) = consider(&app, id, move |puzzle| Ok(puzzle.attempt(&tried)?)).await?;
    let mut answer = json!(attempt);
    answer["view"] = json!(attempt.table.view(Some(puzzle.seat)).to_json());
    if attempt.verdict != Verdict::Continue {
        let solved = attempt.verdict == Verdict::Solved;
        app.storage.write(move |store| Ok(player.note(store, &puzzle, solved)?)).await?;
    }
    Ok(Json(answer))
}

pub(super) async fn solution(
    State(app): Shared,
    Segments(id): Segments<String>,
    visitor: Visitor,
) -> Result<Json<Value>, Problem> {
    let player = visitor.player()?;
    let (puzzle, answer) = consider(&app, id, |puzzle| {
        let (line, mut table) = (puzzle.solution(), puzzle.table());
        let view_after =
            |action: &String| table.apply(action).map(|()| table.view(Some(puzzle.seat)).to_json());
        let views = line.actions.iter().map(view_after).collect::<Result<Vec<_>, _>>().map_err(illegal)?;
        Ok(json!({"actions": line.actions, "reason": line.reason, "views": views}))
    })
    .await?;
    app.storage.write(move |store| Ok(player.note(store, &puzzle, false)?)).await?;
    Ok(Json(answer))
}

/// Sets up the puzzle and does `work` on it, off the async threads.
async fn consider<T: Send + 'static>(
    app: &App,
    id: String,
    work: impl FnOnce(&Puzzle) -> Result<T, Problem> + Send + 'static,
) -> Result<(Puzzle, T), Problem> {
    let study = app.thinkers.lane("puzzle").study(limits::THINKING, move |_| {
        let puzzle = Puzzle::from_id(&id).map_err(|error| Code::NotFound.because(error))?;
        work(&puzzle).map(|result| (puzzle, result))
    });
    study.await
}
