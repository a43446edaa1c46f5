//! The routes, and the guard in front of them all. `docs/protocol.md` describes them.

mod analysis;
mod catalog;
mod coach;
mod extract;
mod puzzles;
mod simulate;
mod tables;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_http::compression::CompressionLayer;

use extract::JsonBody;
pub(crate) use extract::Segments;

use crate::app::App;
use crate::identity::Visitor;
use crate::problem::{Code, Problem};
use crate::{limits, socket};

type Shared = State<Arc<App>>;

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
        .route("/api/games", get(catalog::games))
        .route("/api/owner", post(owner))
        .route("/api/import", post(tables::import))
        .route("/api/simulate", post(simulate::simulate))
        .route("/api/tables", get(tables::list).post(tables::create))
        .route("/api/tables/{id}", get(tables::state))
        .route("/api/tables/{id}/positions/{ply}", get(tables::position))
        .route("/api/tables/{id}/record", get(tables::record))
        .route("/api/tables/{id}/qr.svg", get(tables::qr_code))
        .route("/api/tables/{id}/socket", get(socket::upgrade))
        .route("/api/tables/{id}/hint", post(coach::hint))
        .route("/api/tables/{id}/review", get(coach::review))
        .route("/api/tables/{id}/retry", post(coach::retry))
        .route("/api/paste", post(coach::paste))
        .route("/api/record", get(coach::standings))
        .route("/api/position", post(analysis::position))
        .route("/api/analysis", post(analysis::analysis))
        .route("/api/puzzles", get(puzzles::overview))
        .route("/api/puzzles/{id}", get(puzzles::puzzle))
        .route("/api/puzzles/{id}/attempt", post(puzzles::attempt))
        .route("/api/puzzles/{id}/solution", post(puzzles::solution))
        .method_not_allowed_fallback(async || no_such_route())
        .fallback(page)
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
    let mut response = match app.requests.take(peer.ip()).and_then(|()| app.hosts.admit(request.headers())) {
        Ok(origin) => {
            request.extensions_mut().insert(Visitor::anonymous(&origin));
            next.run(request).await
        }
        Err(problem) => problem.into_response(),
    };
    for (name, value) in USUAL_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn no_such_route() -> Problem {
    Code::NotFound.because("there is no such route")
}

async fn page(State(app): Shared, method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, Problem> {
    let path = uri.path().trim_start_matches('/');
    let is_page = matches!(method, Method::GET | Method::HEAD) && path.split('/').next() != Some("api");
    let name = if path.contains('.') { path } else { "index.html" };
    Ok(app.assets.get(name).filter(|_| is_page).ok_or_else(no_such_route)?.answer(&headers))
}

async fn health(State(app): Shared) -> Json<Value> {
    let sockets = limits::SOCKETS - app.sockets.available_permits();
    Json(
        json!({"status": "ok", "version": env!("CARGO_PKG_VERSION"), "tables": app.rooms.count(), "sockets": sockets}),
    )
}

#[derive(Deserialize)]
struct Proof {
    secret: String,
}

async fn owner(
    State(app): Shared,
    visitor: Visitor,
    JsonBody(proof): JsonBody<Proof>,
) -> Result<Json<Value>, Problem> {
    app.owners.admit(visitor.key()?.clone(), &proof.secret, &app.storage).await?;
    Ok(Json(json!({"owner": true})))
}
