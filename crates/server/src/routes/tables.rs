//! Making, listing and reading tables.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use parlour_catalog::AnyView;
use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::{Value, json};

use super::Shared;
use super::extract::{JsonBody, RawBody, Segments};
use crate::app::App;
use crate::identity::Visitor;
use crate::limits;
use crate::message::Outgoing;
use crate::problem::{Problem, invalid};
use crate::room::Rooms;
use crate::sitting::{Listed, NewTable, Sitting, Status};
use crate::thinking::blocking;

pub(super) async fn create(
    State(app): Shared,
    visitor: Visitor,
    JsonBody(new): JsonBody<NewTable>,
) -> Result<Response, Problem> {
    let (host, seed) = (visitor.key()?.clone(), app.seed);
    let forked = match &new.fork {
        Some(fork) => Some(Rooms::look(&app, &fork.table, &visitor).await?.sitting.export()?),
        None => None,
    };
    created(&app, &visitor, move || new.seat(&host, forked, seed)).await
}

pub(super) async fn import(
    State(app): Shared,
    visitor: Visitor,
    RawBody(file): RawBody,
) -> Result<Response, Problem> {
    let host = visitor.key()?.clone();
    created(&app, &visitor, move || Sitting::import(&file, &host)).await
}

async fn created(
    app: &App,
    visitor: &Visitor,
    set_up: impl FnOnce() -> Result<Sitting, Problem> + Send + 'static,
) -> Result<Response, Problem> {
    let sitting = app.thinkers.lane("set-up").think(limits::THINKING, |_| set_up()).await?;
    let id = Rooms::create(app, visitor, sitting).await?;
    Ok((StatusCode::CREATED, Json(json!({"link": visitor.link(&id), "id": id}))).into_response())
}

pub(super) async fn list(State(app): Shared, visitor: Visitor) -> Result<Json<Value>, Problem> {
    app.storage
        .read(move |store| {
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

pub(super) async fn position(
    State(app): Shared,
    Segments((id, ply)): Segments<(String, usize)>,
    visitor: Visitor,
) -> Result<Json<Value>, Problem> {
    let sitting = Rooms::look(&app, &id, &visitor).await?.sitting;
    blocking(move || {
        let table = sitting.table_at(ply)?;
        let view = match sitting.status() {
            Status::Over => table.open_view(),
            _ => table.view(sitting.viewpoint(&visitor, &*table)),
        };
        Ok(Json(json!({"ply": ply, "view": only_to_look_at(&*view)})))
    })
    .await
}

pub(super) fn only_to_look_at(view: &dyn AnyView) -> Value {
    let mut view = json!(view.to_json());
    view["legal"] = json!([]);
    view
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
