//! Small pieces of English.

use std::fmt::Display;

use crate::chances::points;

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
pub(super) fn spelled(number: usize) -> String {
    const NAMES: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    NAMES.get(number).map_or_else(|| number.to_string(), |&name| name.to_owned())
}

/// The size of a share of the game's point, such as "12%".
pub(super) fn percent(share: f64) -> String {
    // Rounded as the figures beside the words are.
    format!("{}%", points(share.abs()).round())
}

/// What a stroke of luck did, as the end of a sentence.
pub(super) fn shift(luck: f64) -> String {
    format!("{} the chance to win by about {}", if luck < 0.0 { "lowered" } else { "raised" }, percent(luck))
}

/// Sentences, as one paragraph.
pub(crate) fn paragraph(sentences: impl IntoIterator<Item = impl Display>) -> String {
    sentences.into_iter().map(|sentence| sentence.to_string()).collect::<Vec<_>>().join(" ")
}
