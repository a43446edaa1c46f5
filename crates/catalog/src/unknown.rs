//! A name that the catalog does not list.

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
}
