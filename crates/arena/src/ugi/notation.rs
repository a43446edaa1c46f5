//! How columns and options are written, which UGI leaves to each game.

use parlour_core::OptionSpec;
use parlour_four::Column;

/// The engine option that chooses a [`Notation`].
pub(crate) const NOTATION_OPTION: &str = "Notation";

/// How columns are written. Both are always read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Digits,
    Letters,
}

impl Notation {
    /// The notation that `moves` are in, if there are any. One letter shows that the writer knows letters.
    pub(crate) fn of(moves: &str) -> Option<Self> {
        let has = |kind: fn(char) -> bool| moves.contains(kind);
        has(char::is_alphabetic).then_some(Self::Letters).or(has(char::is_numeric).then_some(Self::Digits))
    }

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
