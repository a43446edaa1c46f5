//! The page of the tournament that the server shows.

use axum::extract::State;
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use parlour_api::Code;
use parlour_arena::PAGE_POLICY;

use super::extract::Shared;
use crate::failure::Failure;

pub(super) async fn page(State(app): Shared) -> Result<Response, Failure> {
    let none =
        || Code::NotFound.because("there is no tournament here; `parlour serve --arena FOLDER` shows one");
    let page = app.services.tournament.clone().ok_or_else(none)?.page().await?;
    let policy = format!("{PAGE_POLICY}; base-uri 'none'; frame-ancestors 'none'");
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}
