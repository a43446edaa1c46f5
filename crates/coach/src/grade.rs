//! How hard a puzzle is.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use serde::Serialize;

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// Two moves or tiles.
    Easy,
    /// Three.
    Medium,
    /// Four or more.
    Hard,
}

impl Grade {
    /// The grades, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a text names no grade.
#[derive(Debug, thiserror::Error)]
#[error("there is no grade called '{0}'; choose from easy, medium, hard")]
pub struct NoSuchGrade(String);

impl FromStr for Grade {
    type Err = NoSuchGrade;

    fn from_str(text: &str) -> Result<Self, NoSuchGrade> {
        let grade = Self::ALL.iter().copied().find(|grade| grade.name().eq_ignore_ascii_case(text.trim()));
        grade.ok_or_else(|| NoSuchGrade(excerpt(text)))
    }
}
