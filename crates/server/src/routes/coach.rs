//! Hints, reviews, trying a turn again, and the player's record.

use std::convert::Infallible;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{FutureExt, StreamExt, stream};
use parlour_coach::Hint;
use parlour_core::Options;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::Shared;
use super::extract::{JsonBody, Segments};
use super::tables::created;
use crate::identity::Visitor;
use crate::limits;
use crate::problem::{Code, Problem};
use crate::room::Rooms;
use crate::sitting::Sitting;

pub(super) async fn hint(
    State(app): Shared,
    Segments(id): Segments<String>,
    visitor: Visitor,
) -> Result<Json<Hint>, Problem> {
    let sitting = Rooms::look(&app, &id, &visitor).await?.sitting;
    let seat = sitting.own_seat(&visitor, None)?;
    Code::Forbidden.unless(sitting.terms.settings.hints, "hints are off at this table")?;
    sitting.require_playing()?;
    let view = sitting.table.view(Some(seat));
    app.thinkers
        .lane("hint")
        .study(limits::THINKING, move |stop| Ok(Json(parlour_coach::hint(&*view, stop)?)))
        .await
}

/// Lines of progress, and then the review or a refusal. The work stops when the client hangs up.
pub(super) async fn review(
    State(app): Shared,
    Segments(id): Segments<String>,
    visitor: Visitor,
) -> Result<Response, Problem> {
    let record = Rooms::look(&app, &id, &visitor).await?.sitting.record_to_study()?;
    let (reporter, mut reports) = mpsc::unbounded_channel();
    let last_word = reporter.clone();
    let work = app.thinkers.lane("review").study(limits::REVIEW, move |stop| {
        let mut progress = |done, total| drop(reporter.send(json!({"done": done, "total": total})));
        Ok(parlour_coach::review(&record, None, stop, &mut progress)?)
    });
    let work = work.map(move |result| {
        let _ =
            last_word.send(result.map_or_else(|problem| json!(problem), |review| json!({"review": review})));
    });
    let driver = work.into_stream().filter_map(async |()| None::<Value>);
    let lines = stream::select(driver, stream::poll_fn(move |context| reports.poll_recv(context)));
    let body = Body::from_stream(lines.map(|line| Ok::<_, Infallible>(format!("{line}\n"))));
    // The second header keeps nginx from holding the progress back.
    Ok(([(header::CONTENT_TYPE.as_str(), "application/x-ndjson"), ("x-accel-buffering", "no")], body)
        .into_response())
}

#[derive(Deserialize)]
pub(super) struct Retry {
    ply: usize,
}

pub(super) async fn retry(
    State(app): Shared,
    Segments(id): Segments<String>,
    visitor: Visitor,
    JsonBody(Retry { ply }): JsonBody<Retry>,
) -> Result<Response, Problem> {
    let record = Rooms::look(&app, &id, &visitor).await?.sitting.record_to_study()?;
    created(&app, &visitor, move |host| Sitting::of_record(parlour_coach::retry(&record, ply)?, host)).await
}

#[derive(Deserialize)]
pub(super) struct Pasted {
    moves: String,
    #[serde(default)]
    options: Options,
}

pub(super) async fn paste(
    State(app): Shared,
    visitor: Visitor,
    JsonBody(pasted): JsonBody<Pasted>,
) -> Result<Response, Problem> {
    created(&app, &visitor, move |host| {
        Sitting::of_record(parlour_coach::pasted(&pasted.moves, &pasted.options)?, host)
    })
    .await
}

pub(super) async fn standings(State(app): Shared, visitor: Visitor) -> Result<Json<Value>, Problem> {
    let player = visitor.player()?;
    app.storage.search(move |store| Ok(Json(json!({"standings": player.record(store)?})))).await
}
