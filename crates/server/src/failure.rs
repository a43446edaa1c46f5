//! A problem, as it comes from the store and goes out over HTTP.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use parlour_api::{Code, Problem};
use parlour_store::StoreError;

#[derive(Debug)]
pub(crate) struct Failure(pub(crate) Problem);

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}

/// The store's own words name files, which are the owner's business, so they go only to the log.
impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        let cause = match error {
            StoreError::Conflict(_) => {
                return Self(Code::Stale.because("the game has been continued somewhere else"));
            }
            StoreError::NoSuchGame(_) => return Self(Problem::no_such_table()),
            StoreError::Full(_) => "the server's disk is full",
            StoreError::Locked(_) => "another program has locked the server's database",
            StoreError::Unwritable { .. } => "the server cannot write to its database",
            StoreError::DamagedGame { .. } => "the stored game is damaged",
            _ => "the server cannot use its database",
        };
        tracing::error!(%error, "the store failed");
        Self(Code::Storage.because(format!("{cause}, so nothing was changed")))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self(problem) = self;
        tracing::debug!(code = ?problem.code, "refused a request");
        let status = StatusCode::from_u16(problem.code.status()).unwrap_or(StatusCode::BAD_REQUEST);
        (status, axum::Extension(problem.clone()), Json(problem)).into_response()
    }
}
