//! A refusal, as routes and sockets both send it.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use parlour_coach::CoachError;
use parlour_core::text::excerpt;
use parlour_store::StoreError;
use serde::Serialize;
use thiserror::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    Invalid,
    Key,
    Forbidden,
    NotFound,
    Illegal,
    Stale,
    TooLarge,
    Rate,
    Busy,
    Storage,
}

impl Code {
    pub(crate) fn because(self, reason: impl Display) -> Problem {
        Problem { code: self, error: reason.to_string() }
    }

    /// Refuses for `reason` unless `condition` holds.
    pub(crate) fn unless(self, condition: bool, reason: impl Display) -> Result<(), Problem> {
        if condition { Ok(()) } else { Err(self.because(reason)) }
    }

    fn status(self) -> StatusCode {
        match self {
            Self::Invalid => StatusCode::BAD_REQUEST,
            Self::Key => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Illegal | Self::Stale => StatusCode::CONFLICT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Rate => StatusCode::TOO_MANY_REQUESTS,
            Self::Busy | Self::Storage => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize)]
#[error("{error}")]
pub(crate) struct Problem {
    pub(crate) code: Code,
    error: String,
}

impl Problem {
    pub(crate) fn no_such_table() -> Self {
        Code::NotFound.because("there is no such table; check the link")
    }

    pub(crate) fn closing() -> Self {
        Code::Busy.because("the server is shutting down")
    }
}

pub(crate) fn invalid(reason: impl Display) -> Problem {
    Code::Invalid.because(reason)
}

pub(crate) fn illegal(reason: impl Display) -> Problem {
    Code::Illegal.because(reason)
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        // The message may quote a whole string from the request.
        invalid(format!("this is not the JSON that was expected: {}", excerpt(&error.to_string())))
    }
}

/// The store's own words name files, which are the owner's business, so they go only to the log.
impl From<&StoreError> for Problem {
    fn from(error: &StoreError) -> Self {
        let cause = match error {
            StoreError::Conflict(_) => {
                return Code::Stale.because("the game has been continued somewhere else");
            }
            StoreError::Full(_) => "the server's disk is full",
            StoreError::Locked(_) => "another program has locked the server's database",
            StoreError::Unwritable { .. } => "the server cannot write to its database",
            StoreError::DamagedGame { .. } => "the stored game is damaged",
            _ => "the server cannot use its database",
        };
        tracing::error!(%error, "the store failed");
        Code::Storage.because(format!("{cause}, so nothing was changed"))
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        Self::from(&error)
    }
}

impl From<CoachError> for Problem {
    fn from(error: CoachError) -> Self {
        match error {
            CoachError::Store(error) => error.into(),
            CoachError::Stopped => Code::Busy.because("the review took longer than the server allows"),
            CoachError::TooLong(_) => Code::TooLarge.because(error),
            CoachError::Over | CoachError::NotToMove | CoachError::Play(_) | CoachError::AttemptOver => {
                illegal(error)
            }
            _ => invalid(error),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        tracing::debug!(code = ?self.code, "refused a request");
        (self.code.status(), Json(self)).into_response()
    }
}
