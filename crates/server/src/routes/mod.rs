//! The routes, and the guard in front of them all. `docs/protocol.md` describes them.

mod arena;
mod backend;
mod everything;
mod extract;
mod keys;
mod page;
mod people;
mod push;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{ConnectInfo, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{any, delete, get, post, put};
use axum::{Json, Router};
use parlour_api::{Problem, Visitor, invalid};
use serde::Serialize;
use tower_http::compression::CompressionLayer;

use self::extract::{Caller, Segment, Shared};
use crate::app::App;
use crate::failure::Failure;
use crate::{limits, socket};

const POLICY: &str = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";

const USUAL_HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // A table's address lets its reader in.
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/health", get(health))
        .route("/arena", get(arena::page))
        .route("/arena/", get(async || Redirect::to("../arena")))
        .route("/api/games", get(async |State(app): Shared, headers: HeaderMap| app.catalog.answer(&headers)))
        .route("/api/owner", post(keys::owner))
        .route("/api/key", get(keys::kept_key).put(keys::keep_key))
        .route("/api/devices", get(keys::devices).post(keys::link))
        .route("/api/devices/code", post(keys::code))
        .route("/api/devices/recovery", post(keys::recovery))
        .route("/api/devices/{id}", delete(keys::unlink))
        .route("/api/everything", get(everything::export).post(everything::import))
        .route("/api/people", get(people::list))
        .route("/api/people/{id}/block", put(people::block).delete(people::block))
        .route("/api/push", get(push::key).put(push::subscribe).delete(push::unsubscribe))
        .route("/api/tables/{id}/qr.svg", get(qr_code))
        .route("/api/tables/{id}/socket", get(open_socket))
        .route("/api/{*route}", any(backend::answer))
        .method_not_allowed_fallback(async || Failure(Problem::no_such_route()))
        .fallback(page::page)
        .layer(CompressionLayer::new())
        .layer(middleware::from_fn_with_state(Arc::clone(&app), guard))
        .with_state(app)
}

async fn guard(
    State(app): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let is_navigation = page::is_navigation(request.headers());
    let address = app.hosts.client(peer.ip(), request.headers()).unwrap_or(peer.ip());
    let mut response = match app.requests.take(address).and_then(|()| app.hosts.admit(request.headers())) {
        Ok(origin) => {
            request.extensions_mut().insert(Visitor::anonymous(&origin));
            next.run(request).await
        }
        Err(problem) => Failure(problem).into_response(),
    };
    if let Some(problem) = response.extensions().get::<Problem>().filter(|_| is_navigation) {
        response = (response.status(), format!("Parlour cannot show this: {problem}.\n")).into_response();
    }
    for (name, value) in USUAL_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

#[derive(Serialize)]
struct Health {
    status: &'static str,
    version: &'static str,
    tables: usize,
    sockets: usize,
}

async fn health(State(app): Shared) -> Result<Json<Health>, Failure> {
    if let Some(problem) = app.services.storage.condition().problem {
        return Err(problem.into());
    }
    let sockets = limits::SOCKETS - app.sockets.available_permits();
    Ok(Json(Health { status: "ok", version: env!("CARGO_PKG_VERSION"), tables: app.rooms.count(), sockets }))
}

async fn qr_code(State(app): Shared, Segment(id): Segment, caller: Caller) -> Result<Response, Failure> {
    app.rooms.look(&id, &caller.visitor).await?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], page::qr_code(&caller.visitor.link(&id))?).into_response())
}

async fn open_socket(
    State(app): Shared,
    Segment(id): Segment,
    caller: Caller,
    request: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Failure> {
    Ok(socket::upgrade(app, id, Visitor::anonymous(&caller.visitor.origin), request.map_err(invalid)?)?)
}
