//! The parts of a request, each refused in the protocol's own form.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::{ConnectInfo, FromRequest, FromRequestParts, Path, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use parlour_api::limits::{body_bytes, body_too_large};
use parlour_api::{Problem, Visitor, invalid};
use parlour_core::text::excerpt;
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::failure::Failure;
use crate::limits;
use crate::thinking::Asker;

pub(super) type Shared = State<Arc<App>>;

pub(super) struct Caller {
    pub(super) visitor: Visitor,
    /// Whom their guesses count against: their address, or their key if a proxy hides that.
    pub(super) source: Asker,
}

/// The page has a header of its own, which leaves `Authorization` to a proxy that asks for a password.
pub(super) fn key_in(headers: &HeaderMap) -> Option<&str> {
    if let Some(key) = headers.get("parlour-key") {
        return key.to_str().ok();
    }
    let (scheme, key) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim())
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let known =
            parts.extensions.remove::<Visitor>().zip(parts.extensions.get::<ConnectInfo<SocketAddr>>());
        let (admitted, peer) =
            known.map(|(admitted, peer)| (admitted, peer.ip())).expect("the guard has seen every request");
        let visitor = app.services.identify(admitted, key_in(&parts.headers)).await?;
        let source = match (app.hosts.client(peer, &parts.headers), &visitor.key) {
            (None, Some(key)) => Asker::Person(key.clone()),
            (address, _) => Asker::Address(address.unwrap_or(peer)),
        };
        Ok(Self { visitor, source })
    }
}

/// The variable part of the path.
pub(super) struct Segment(pub(super) String);

impl FromRequestParts<Arc<App>> for Segment {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let path = Path::from_request_parts(parts, app).await;
        path.map(|Path(segment)| Self(segment)).map_err(|error| Failure(invalid(excerpt(&error.body_text()))))
    }
}

pub(super) struct RawBody(pub(super) Vec<u8>);

impl FromRequest<Arc<App>> for RawBody {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &Arc<App>) -> Result<Self, Failure> {
        let (parts, body) = request.into_parts();
        let body = tokio::time::timeout(limits::PATIENCE, to_bytes(body, body_bytes(parts.uri.path()))).await;
        let body = body.map_err(|_| invalid("the request's body did not arrive in time"))?;
        Ok(Self(body.map_err(|_| body_too_large(parts.uri.path()))?.into()))
    }
}

pub(super) struct JsonBody<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for JsonBody<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Failure> {
        let RawBody(body) = RawBody::from_request(request, app).await?;
        Ok(Self(serde_json::from_slice(&body).map_err(Problem::from)?))
    }
}
