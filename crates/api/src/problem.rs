//! A refusal, as routes and sockets both send it.

use std::fmt::Display;

use parlour_coach::CoachError;
use parlour_core::text::excerpt;
use parlour_sitting::{Refusal, RefusalKind};
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// What sort of refusal it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the protocol's manual has the table")]
pub enum Code {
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
    /// A refusal of this sort.
    pub fn because(self, reason: impl Display) -> Problem {
        Problem { code: self, error: reason.to_string() }
    }

    /// The HTTP status.
    pub fn status(self) -> u16 {
        match self {
            Self::Invalid => 400,
            Self::Key => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::Illegal | Self::Stale => 409,
            Self::TooLarge => 413,
            Self::Rate => 429,
            Self::Busy | Self::Storage => 503,
        }
    }
}

/// Why a request or a command was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[error("{error}")]
pub struct Problem {
    /// Its sort.
    pub code: Code,
    /// A reason to show.
    error: String,
}

impl Problem {
    /// No table has the id, or it is not the asker's to know of.
    pub fn no_such_table() -> Self {
        Code::NotFound.because("there is no such table; check the link")
    }

    /// No route has the method and the path.
    pub fn no_such_route() -> Self {
        Code::NotFound.because("there is no such route")
    }
}

/// The request is malformed, or names something that does not exist.
pub fn invalid(reason: impl Display) -> Problem {
    Code::Invalid.because(reason)
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        // The message may quote a whole string from the request.
        invalid(format!("this is not the JSON that was expected: {}", excerpt(&error.to_string())))
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal.kind() {
            RefusalKind::Invalid => Code::Invalid,
            RefusalKind::TooLarge => Code::TooLarge,
            RefusalKind::Forbidden => Code::Forbidden,
            RefusalKind::Illegal => Code::Illegal,
            RefusalKind::Stale => Code::Stale,
        };
        code.because(refusal)
    }
}

impl From<CoachError> for Problem {
    fn from(error: CoachError) -> Self {
        match error {
            CoachError::Stopped => Code::Busy.because("the review took longer than is allowed"),
            CoachError::TooLong(_) => Code::TooLarge.because(error),
            CoachError::Over
            | CoachError::NotToMove
            | CoachError::ChanceFirst
            | CoachError::Play(_)
            | CoachError::AttemptOver => Code::Illegal.because(error),
            _ => invalid(error),
        }
    }
}
