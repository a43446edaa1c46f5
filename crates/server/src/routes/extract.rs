//! The parts of a request, each refused in the protocol's own form.

use std::sync::Arc;

use axum::body::{Bytes, to_bytes};
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::header;
use axum::http::request::Parts;
use parlour_core::text::excerpt;
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::identity::Visitor;
use crate::limits;
use crate::problem::{Code, Problem, invalid};

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let admitted = parts.extensions.remove::<Self>().expect("the guard has seen every request");
        // Other schemes are a proxy's business.
        let authorization = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let bearer = authorization.and_then(|value| value.split_once(' '));
        let key =
            bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, key)| key.trim());
        admitted.showing(key, &app.owners)
    }
}

/// The variable parts of the path.
pub(crate) struct Segments<T>(pub(crate) T);

impl<T: DeserializeOwned + Send> FromRequestParts<Arc<App>> for Segments<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let path = Path::from_request_parts(parts, app).await;
        path.map(|Path(segments)| Self(segments)).map_err(|error| invalid(excerpt(&error.body_text())))
    }
}

pub(super) struct Parameters<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequestParts<Arc<App>> for Parameters<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, Problem> {
        let query = Query::try_from_uri(&parts.uri);
        query.map(|Query(parameters)| Self(parameters)).map_err(|error| invalid(excerpt(&error.body_text())))
    }
}

pub(super) struct RawBody(pub(super) Bytes);

impl FromRequest<Arc<App>> for RawBody {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &Arc<App>) -> Result<Self, Problem> {
        let body =
            tokio::time::timeout(limits::PATIENCE, to_bytes(request.into_body(), limits::BODY_BYTES)).await;
        let body = body.map_err(|_| invalid("the request's body did not arrive in time"))?;
        let too_large =
            |_| Code::TooLarge.because(format!("a request may have up to {} MiB", limits::BODY_BYTES >> 20));
        body.map(Self).map_err(too_large)
    }
}

pub(super) struct JsonBody<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for JsonBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Problem> {
        Ok(Self(serde_json::from_slice(&RawBody::from_request(request, app).await?.0)?))
    }
}
