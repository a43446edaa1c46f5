//! Small pieces of English.

use std::fmt::{self, Display};

pub use parlour_core::text::counted;
use parlour_core::{Seat, Winners};

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items = notation(items);
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Small numbers in letters.
pub fn spelled(number: usize) -> String {
    const NAMES: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    NAMES.get(number).map_or_else(|| number.to_string(), |&name| name.to_owned())
}

/// Sentences, as one paragraph.
pub fn paragraph(sentences: impl IntoIterator<Item = impl Display>) -> String {
    notation(sentences).join(" ")
}

/// The text of each action.
pub fn notation(actions: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    actions.into_iter().map(|action| action.to_string()).collect()
}

/// A chance in whole points. It is 0 or 100 only if it is just that, which only a proven one is.
pub fn whole_percent(chance: f64) -> u8 {
    (if chance > 0.0 && chance < 100.0 { chance.round().clamp(1.0, 99.0) } else { chance }) as u8
}

/// The size of some points of winning chance, such as "12%". It is rounded down, so that a loss never sounds
/// like that of a worse mark.
pub(crate) fn percent(points: f64) -> String {
    format!("{}%", points.abs().floor())
}

/// How a turn that ends the game leaves its player. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// The player wins alone.
    Win,
    /// The player is one of the winners.
    SharedWin,
    /// Nobody wins.
    Draw,
    /// Others win.
    Loss,
}

impl Finish {
    /// For the player in `seat`.
    pub fn of(winners: Winners, seat: Seat) -> Self {
        match winners.sole() {
            Some(winner) if winner == seat => Self::Win,
            _ if winners.contains(seat) => Self::SharedWin,
            _ if winners == Winners::DRAW => Self::Draw,
            _ => Self::Loss,
        }
    }
}

impl Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win => "That wins the game.",
            Self::SharedWin => "That ends the game in a shared win.",
            Self::Draw => "That ends the game in a draw.",
            Self::Loss => "That ends the game in a loss.",
        })
    }
}
