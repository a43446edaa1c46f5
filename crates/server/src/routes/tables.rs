//! Making, listing and reading tables.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use parlour_core::{Record, Seat};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Shared;
use super::extract::{JsonBody, Parameters, RawBody, Segments};
use crate::app::App;
use crate::identity::{Holder, Visitor};
use crate::limits;
use crate::message::Outgoing;
use crate::problem::{Problem, invalid};
use crate::room::Rooms;
use crate::sitting::{Listed, NewTable, Sitting};

pub(super) async fn create(
    State(app): Shared,
    visitor: Visitor,
    JsonBody(new): JsonBody<NewTable>,
) -> Result<Response, Problem> {
    let seed = app.seed;
    created(&app, &visitor, move |host| new.seat(host, seed)).await
}

pub(super) async fn import(
    State(app): Shared,
    visitor: Visitor,
    RawBody(file): RawBody,
) -> Result<Response, Problem> {
    created(&app, &visitor, move |host| Sitting::of_record(Record::read(&file).map_err(invalid)?, host)).await
}

pub(super) async fn created(
    app: &App,
    visitor: &Visitor,
    set_up: impl FnOnce(&Holder) -> Result<Sitting, Problem> + Send + 'static,
) -> Result<Response, Problem> {
    let host = visitor.key()?.clone();
    let sitting = app.thinkers.lane("set-up").think(limits::THINKING, move |_| set_up(&host)).await?;
    let id = Rooms::create(app, visitor, sitting).await?;
    Ok((StatusCode::CREATED, Json(json!({"link": visitor.link(&id), "id": id}))).into_response())
}

pub(super) async fn list(State(app): Shared, visitor: Visitor) -> Result<Json<Value>, Problem> {
    app.storage
        .search(move |store| {
            Ok(Json(json!({"owner": visitor.owner, "tables": Listed::all_of(&visitor, store)?})))
        })
        .await
}

pub(super) async fn state(
    State(app): Shared,
    Segments(id): Segments<String>,
    visitor: Visitor,
) -> Result<Response, Problem> {
    let now = Rooms::look(&app, &id, &visitor).await?;
    Ok(Json(Outgoing::State(&now.sitting.state(&visitor, now.moment(&id)))).into_response())
}

#[derive(Deserialize)]
pub(super) struct Variation {
    seat: Option<Seat>,
    #[serde(default)]
    then: String,
}

pub(super) async fn position(
    State(app): Shared,
    Segments((id, ply)): Segments<(String, usize)>,
    Parameters(Variation { seat, then }): Parameters<Variation>,
    visitor: Visitor,
) -> Result<Json<Value>, Problem> {
    let sitting = Rooms::look(&app, &id, &visitor).await?.sitting;
    app.thinkers
        .lane("position")
        .think(limits::THINKING, move |_| {
            let mut view = json!(sitting.view_at(&visitor, ply, &then, seat)?.to_json());
            view["legal"] = json!([]);
            Ok(Json(json!({"ply": ply, "view": view})))
        })
        .await
}

pub(super) async fn record(
    State(app): Shared,
    Segments(id): Segments<String>,
    visitor: Visitor,
) -> Result<Response, Problem> {
    let record = Rooms::look(&app, &id, &visitor).await?.sitting.export()?;
    let disposition = format!("attachment; filename=\"{}.json\"", record.game);
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::CONTENT_DISPOSITION, &disposition)];
    Ok((headers, record.to_json()).into_response())
}

pub(super) async fn qr_code(
    State(app): Shared,
    Segments(id): Segments<String>,
    visitor: Visitor,
) -> Result<Response, Problem> {
    Rooms::look(&app, &id, &visitor).await?;
    let image = QrCode::new(visitor.link(&id)).map_err(invalid)?.render::<svg::Color>().build();
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], image).into_response())
}
