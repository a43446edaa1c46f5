//! The Universal Game Interface, for Four-in-a-Row.

pub(crate) mod command;
mod engine;
pub(crate) mod reply;
mod search;

use parlour_core::OptionSpec;
use parlour_four::Column;

pub use engine::serve_ugi;

/// The engine option that chooses a [`Notation`].
pub(crate) const NOTATION_OPTION: &str = "Notation";

/// How columns are written. Both are always read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Digits,
    Letters,
}

impl Notation {
    pub(crate) fn write(self, column: Column) -> String {
        match self {
            Self::Digits => column.to_string(),
            Self::Letters => column.letter().to_string(),
        }
    }
}

/// A game option's name as an engine option, such as `Width`.
pub(crate) fn option_name(spec: &OptionSpec) -> String {
    let (initial, rest) = spec.key.split_at(1);
    initial.to_uppercase() + rest
}
