//! What a person sees who follows a link or types an address.

use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use parlour_api::{Problem, invalid};
use qrcode::QrCode;
use qrcode::render::svg;

use super::extract::Shared;
use crate::failure::Failure;

/// Whether the answer will fill a browser's window, where JSON would mean nothing.
pub(super) fn is_navigation(headers: &HeaderMap) -> bool {
    headers
        .get(header::ACCEPT)
        .and_then(|accept| accept.to_str().ok())
        .is_some_and(|accept| accept.contains("text/html"))
}

pub(super) async fn page(
    State(app): Shared,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let path = uri.path().trim_start_matches('/');
    let asset = |name| {
        let is_page = matches!(method, Method::GET | Method::HEAD) && path.split('/').next() != Some("api");
        app.assets.get(name).filter(|_| is_page).ok_or_else(Problem::no_such_route)
    };
    // A table's link may have taken a full stop with it.
    if !path.contains('.') || path.starts_with("t/") {
        return Ok(asset("index.html")?.answer(&headers));
    }
    match asset(path) {
        Err(_) if is_navigation(&headers) => {
            Ok((StatusCode::NOT_FOUND, asset("index.html")?.answer(&HeaderMap::new())).into_response())
        }
        found => Ok(found?.answer(&headers)),
    }
}

pub(super) fn qr_code(link: &str) -> Result<String, Problem> {
    Ok(QrCode::new(link).map_err(invalid)?.render::<svg::Color>().build())
}
