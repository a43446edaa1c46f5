//! What `solve` has found out about one position, and how it is printed.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

/// The range that a score has been proved to lie in.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Bounds {
    pub(super) lower: i32,
    pub(super) upper: i32,
}

impl Bounds {
    pub(super) fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

impl From<RangeInclusive<i32>> for Bounds {
    fn from(range: RangeInclusive<i32>) -> Self {
        Self { lower: *range.start(), upper: *range.end() }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact() {
            Some(score) => score.fmt(f),
            None => write!(f, "{}..{}", self.lower, self.upper),
        }
    }
}

pub(super) struct Answer {
    pub(super) score: Bounds,
    /// With `--all`: `None` for a full column.
    pub(super) columns: Option<Vec<Option<Bounds>>>,
    /// With `--line`, unless the budget ran out first.
    pub(super) line: Option<Vec<usize>>,
    pub(super) nodes: u64,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<Option<i32>>>,
    nodes: u64,
    position: &'a str,
    score: Option<i32>,
    #[serde(flatten)]
    bounds: Option<Bounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column_bounds: Option<&'a Vec<Option<Bounds>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<usize>>,
}

/// The row for a piece of input that was refused.
#[derive(Serialize)]
pub(super) struct ErrorRow<'a> {
    pub(super) position: &'a str,
    pub(super) number: usize,
    pub(super) error: &'a str,
}

impl Answer {
    /// `word` writes the best line.
    pub(super) fn text(&self, name: &str, word: impl Fn(&[usize]) -> String) -> String {
        let column =
            |bounds: &Option<Bounds>| bounds.map_or_else(|| "full".to_owned(), |bounds| bounds.to_string());
        let mut fields = vec![name.to_owned()];
        match &self.columns {
            Some(columns) => fields.extend(columns.iter().map(column)),
            None => fields.push(self.score.to_string()),
        }
        fields.extend(self.line.as_deref().map(word));
        fields.join(" ")
    }

    /// `number` writes a column of the best line.
    pub(super) fn json(
        &self,
        name: &str,
        with_bounds: bool,
        number: impl Fn(usize) -> usize,
    ) -> serde_json::Result<String> {
        let columns = self.columns.as_ref();
        serde_json::to_string(&Row {
            columns: columns
                .map(|columns| columns.iter().map(|bounds| bounds.and_then(Bounds::exact)).collect()),
            nodes: self.nodes,
            position: name,
            score: self.score.exact(),
            bounds: with_bounds.then_some(self.score),
            column_bounds: columns.filter(|_| with_bounds),
            line: self.line.as_ref().map(|line| line.iter().copied().map(number).collect()),
        })
    }
}
