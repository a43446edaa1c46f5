//! How far a long solve has come, on standard error.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use parlour_core::text::excerpt;

use crate::failure::tell;

/// A solve that has taken this many nodes, about half a second's worth, shows its progress.
const QUIET_NODES: u64 = 5_000_000;

pub(super) struct Status {
    name: String,
    /// Whether the bounds that the solver reports are those of the named position.
    has_bounds: bool,
    spinner: OnceLock<ProgressBar>,
}

impl Status {
    pub(super) fn new(name: &str, has_bounds: bool) -> Self {
        Self { name: excerpt(name), has_bounds, spinner: OnceLock::new() }
    }

    /// Updates a line that only a terminal shows.
    pub(super) fn show(&self, nodes: u64, score: RangeInclusive<i32>) {
        if nodes >= QUIET_NODES {
            let (lower, upper) = score.into_inner();
            let range =
                if self.has_bounds { format!(", score between {lower} and {upper}") } else { String::new() };
            self.spinner.get_or_init(spinner).set_message(format!(
                "{}: {} nodes{range}",
                self.name,
                HumanCount(nodes)
            ));
        }
    }

    /// Writes a line that stays, also in a log, with the progress so far.
    pub(super) fn note(&self, text: &str) {
        match self.spinner.get() {
            Some(spinner) => {
                let line = format!("{text} {}", spinner.message());
                spinner.suspend(|| tell(line));
            }
            None => tell(text),
        }
    }

    pub(super) fn clear(&self) {
        if let Some(spinner) = self.spinner.get() {
            spinner.finish_and_clear();
        }
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.clear();
    }
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style)
}
