//! A name that the catalog does not list.

use parlour_coach::CoachError;
use parlour_core::text::{excerpt, suggest};
use thiserror::Error;

/// A game or an opponent that the catalog does not list.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("there is no {kind} called '{name}'; {hint}")]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    hint: String,
}

impl UnknownName {
    pub(crate) fn new<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { kind, name: excerpt(name), hint: suggest(name, known) }
    }

    /// For an opponent whose level is known, but not the rest of its `name`.
    pub(crate) fn because(name: &str, hint: &str) -> Self {
        Self { kind: "opponent", name: excerpt(name), hint: hint.to_owned() }
    }
}

impl From<UnknownName> for CoachError {
    fn from(unknown: UnknownName) -> Self {
        Self::UnknownGame(unknown.to_string())
    }
}
