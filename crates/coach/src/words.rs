//! Small pieces of English.

use std::fmt::Display;

pub(crate) use parlour_core::text::counted;

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Small numbers in letters.
pub(crate) fn spelled(number: usize) -> String {
    const NAMES: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    NAMES.get(number).map_or_else(|| number.to_string(), |&name| name.to_owned())
}

/// The sentences that there are, as one paragraph.
pub(crate) fn paragraph(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// How a turn compares with the best, given the winning chances after each (0 to 1).
pub(crate) fn compared(played: f64, best: f64) -> String {
    let [played, best] = [played, best].map(|share| (100.0 * share).round());
    if best > played {
        format!("The chance to win is now about {played}%; the best turn found keeps {best}%.")
    } else {
        "Another turn is slightly better.".to_owned()
    }
}
