//! The parts of a request, each refused in the protocol's own form.

use std::net::{IpAddr, SocketAddr};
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

pub(super) type Shared = State<Arc<App>>;

pub(super) struct Caller {
    pub(super) visitor: Visitor,
    pub(super) address: IpAddr,
}

/// Other schemes are a proxy's business.
pub(super) fn bearer_key(headers: &HeaderMap) -> Option<&str> {
    let (scheme, key) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim())
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let known =
            parts.extensions.remove::<Visitor>().zip(parts.extensions.get::<ConnectInfo<SocketAddr>>());
        let (admitted, address) =
            known.map(|(admitted, peer)| (admitted, peer.ip())).expect("the guard has seen every request");
        Ok(Self { visitor: app.services.identify(admitted, bearer_key(&parts.headers)).await?, address })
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
